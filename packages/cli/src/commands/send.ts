/** `forkline send`: puts a message into the outbox, and waits until a running gateway has sent it. */
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import {
  decodeText,
  type FileBlock,
  formatSize,
  nameAndType,
  newId,
  type Part,
  putFile,
  type Store,
} from "@forkline/core";
import {
  checkOutgoing,
  isGatewayRunning,
  type LoadedConfig,
  poll,
  resultOf,
  storeRequest,
} from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import type { Command } from "commander";
import { configOf, JSON_OPTION, print, withStore } from "../context.ts";
import { Refusal } from "../failure.ts";

const SENT_WITHIN_MS = 30_000;

interface Message {
  to: string;
  text: string;
  file?: { block: FileBlock; bytes: Uint8Array };
}

type Outcome =
  | { state: "sent"; messageIds: string[] }
  /** Stored, and sent as soon as that can be done. */
  | { state: "queued"; reason: string };

async function readInput(): Promise<string> {
  const text = await decodeText(await buffer(process.stdin));
  if (text === undefined) throw new Refusal("Standard input is not text. Send a file with --file.");
  return text;
}

async function readAttachment(path: string, limit: number): Promise<Message["file"]> {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile()) throw new Error(found ? "it is not a file" : "there is no such file");
    const { size } = found;
    if (size > limit) {
      throw new Error(
        `it has ${formatSize(size)}, and limits.attachmentBytes is ${formatSize(limit)}`,
      );
    }
    const bytes = await readFile(path);
    if (bytes.length === 0) throw new Error("it is empty");
    const named = await nameAndType(path);
    return { block: { type: "file", id: newId(), ...named, size: bytes.length }, bytes };
  } catch (error) {
    throw new Refusal(`Cannot send ${path}: ${reasonOf(error)}.`);
  }
}

async function deliver(config: LoadedConfig, store: Store, message: Message): Promise<Outcome> {
  const { to, text, file } = message;
  const id = newId();
  const bytes = file ? [putFile(file.block.id, file.bytes)] : [];
  const request = await storeRequest(store, "send", { id, to, text, file: file?.block }, bytes);
  const deadline = performance.now() + SENT_WITHIN_MS;
  const goesOn = async (): Promise<boolean> =>
    performance.now() < deadline && isGatewayRunning(config, store);

  const stored = await resultOf(store, request, goesOn);
  if (stored?.problem) throw new Refusal(`Nothing was sent. ${stored.problem}`);
  const settled = async (): Promise<Part[] | undefined> => {
    const parts = await store.find("parts", { turnId: id });
    return parts.some(({ state }) => state === "due") ? undefined : parts;
  };
  const parts = stored && (await poll(settled, goesOn));
  if (!parts) {
    const reason = (await isGatewayRunning(config, store))
      ? "The chat's app has not taken it yet, and the gateway keeps trying. See: forkline status"
      : "No gateway is running, so it goes out at the next start.";
    return { state: "queued", reason };
  }
  const failure = parts.find((part) => part.failure)?.failure;
  if (failure) throw new Refusal(`The message to ${to} could not be delivered: ${failure}`);
  return { state: "sent", messageIds: parts.flatMap(({ messageId }) => messageId ?? []) };
}

async function send(
  typedTo: string,
  words: string[],
  options: { file?: string },
  command: Command,
): Promise<void> {
  const config = await configOf(command);
  const typed = words.join(" ");
  const text = typed === "-" ? await readInput() : typed;
  // A file needs no text.
  if (!text.trim() && options.file === undefined) {
    throw new Refusal("The text is empty. Give a text, - for standard input, or --file.");
  }
  const checked = checkOutgoing(config, typedTo, text.trim() || options.file, "text");
  if (checked.problem !== undefined) throw new Refusal(checked.problem);
  const { to } = checked;
  const limit = config.core.limits.attachmentBytes;
  const file = options.file === undefined ? undefined : await readAttachment(options.file, limit);
  const message = { to, text, file };
  const outcome = await withStore(config, (store) => deliver(config, store, message), "write");
  if (!outcome) {
    throw new Refusal("No gateway has run on this config's data yet. Run: forkline start");
  }
  print(command, { to, ...outcome }, [
    outcome.state === "sent" ? `Sent to ${to}.` : `Stored for ${to}. ${outcome.reason}`,
  ]);
}

export function addSend(program: Command): void {
  program
    .command("send <to> [text...]")
    .description("send Markdown to a person, a destination or channel:chat; - reads standard input")
    .option("--file <file>", "send this file, with the text as its caption")
    .option(...JSON_OPTION)
    .action(send);
}
