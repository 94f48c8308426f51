import { randomUUID } from "node:crypto";
import { clearLine, createInterface, cursorTo, type Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Channel, InboundMessage, Listener, OutboundPart } from "@forkline/sdk";
import { entriesOf } from "./paste.ts";
import { Screen } from "./screen.ts";

export interface TerminalOptions {
  input?: Readable & { isTTY?: boolean };
  output?: Writable;
  /** Awaited before each piped line is passed on, so that lines are answered one by one. */
  turnToRead?(): Promise<void>;
  /** The input has ended. */
  ended?(): void;
}

/** `>3 text` replies to message 3, and `>> text` to the assistant's last one. */
const REPLY = /^>(\d+|>)\s+(.*)$/s;

/** `/edit text` replaces the person's last message. */
const EDIT = /^\/edit(?:\s+(.*))?$/s;

const COMMAND = /^[/!]\p{L}[\p{L}-]*(\s|$)/u;

export function openTerminal(options: TerminalOptions): Channel {
  const { input = process.stdin, output = process.stdout } = options;
  // People type the number. The host needs ids that no earlier run has used.
  const run = randomUUID().slice(0, 8);
  const idOf = (number: number | string): string => `${run}-${number}`;
  const numberOf = (id: string): string =>
    id.startsWith(run) ? id.slice(run.length + 1) : "earlier";
  let count = 0;
  let lastSent = 0;
  /** The last message that was no command. */
  let lastSaid: InboundMessage | undefined;
  let editedAt = 0;
  let prompt: Interface | undefined;

  const screen = new Screen((text) => {
    if (prompt) {
      clearLine(output, 0);
      cursorTo(output, 0);
    }
    output.write(text);
    prompt?.prompt(true);
  });

  function show(id: string, { content, replyToId, preview = false }: OutboundPart): void {
    screen.show(
      `[${numberOf(id)}${replyToId ? ` ↩ ${numberOf(replyToId)}` : ""}]`,
      content.text,
      preview,
    );
  }

  function messageOf(line: string): InboundMessage {
    const [, target, text = line] = REPLY.exec(line) ?? [];
    return {
      id: idOf(++count),
      place: { chatId: "local", chatType: "direct" },
      sender: { id: "local", name: process.env.USER || "User" },
      text,
      replyTo: target ? { messageId: idOf(target === ">" ? lastSent : target) } : undefined,
    };
  }

  async function enter(line: string, listener: Listener): Promise<void> {
    const [isEdit, text = ""] = EDIT.exec(line.trim()) ?? [];
    if (!isEdit) {
      const message = messageOf(line);
      if (!COMMAND.test(message.text)) lastSaid = message;
      await listener.message(message);
    } else if (!lastSaid) {
      output.write("There is no message to edit yet. Write one first.\n");
    } else if (text) {
      lastSaid = { ...lastSaid, text };
      // The host orders edits by their time, and piped lines can share a millisecond.
      editedAt = Math.max(Date.now(), editedAt + 1);
      await listener.edited?.({ message: lastSaid, editedAt });
    } else if (prompt && !lastSaid.text.includes("\n")) {
      prompt.write(`/edit ${lastSaid.text}`);
    } else {
      output.write("Write the new text after /edit.\n");
    }
  }

  return {
    async listen(listener) {
      const { signal } = listener;
      const lines = createInterface({
        input,
        output: input.isTTY ? output : undefined,
        prompt: "you> ",
        signal,
      });
      prompt = input.isTTY ? lines : undefined;
      lines.on("SIGINT", () => {
        lines.close();
        process.kill(process.pid, "SIGINT");
      });
      lines.on("close", () => {
        prompt = undefined;
      });
      listener.connected();
      prompt?.prompt();
      for await (const line of input.isTTY ? entriesOf(lines, input, output) : lines) {
        if (!input.isTTY) await options.turnToRead?.();
        if (signal.aborted) break;
        if (line.trim()) await enter(line, listener);
        prompt?.prompt(true);
      }
      options.ended?.();
      // Keeps listening after the input ends, because answers and jobs may still be written.
      if (!signal.aborted)
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
    async send(part) {
      lastSent = ++count;
      show(idOf(lastSent), part);
      return idOf(lastSent);
    },
    edit: async (id, part) => show(id, part),
  };
}
