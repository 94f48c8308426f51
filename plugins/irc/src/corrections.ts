/** IRC has no edits. By custom, the line `s/old/new/` corrects its author's last line. */
import type { InboundMessage, MessageEdit } from "@forkline/sdk";
import type { MessageEvent } from "irc-framework";
import { LRUCache } from "lru-cache";
import { lower } from "./names.ts";

const SUBSTITUTION = /^s\/([^/]+)\/([^/]*)\/(g?)$/;
const CORRECTABLE_MS = 10 * 60_000;

/** Bounds the memory that strangers can fill. */
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

interface LastLine {
  event: MessageEvent;
  message: InboundMessage;
  at: number;
}

/** Each person's last line in each chat. */
export class Corrections {
  readonly #lines = new LRUCache<string, LastLine>({ max: MAX_LINES });

  /**
   * Returns the edit that a line makes, or undefined for an ordinary line, which is remembered. A
   * line corrects only if it is a substitution and nothing else, and its old text, taken literally,
   * is in a recent last line that was no command.
   */
  take(
    event: MessageEvent,
    message: InboundMessage,
    read: (event: MessageEvent) => InboundMessage | undefined,
  ): MessageEdit | undefined {
    const key = `${message.place.chatId} ${message.sender.id} ${lower(event.nick)}`;
    const last = this.#lines.get(key);
    const line = last && correctedLine(last, message.text);
    const corrected = line ? { ...last.event, message: line } : undefined;
    const reread = corrected && read(corrected);
    if (!last || !corrected || !reread) {
      this.#lines.set(key, { event, message, at: Date.now() });
      return undefined;
    }
    // The host orders edits by their time, and two lines can arrive in one millisecond.
    const editedAt = Math.max(Date.now(), last.at + 1);
    const edited = { ...last.message, text: reread.text, mentioned: reread.mentioned };
    this.#lines.set(key, { event: corrected, message: edited, at: editedAt });
    return { message: edited, editedAt };
  }
}

function correctedLine({ event, message, at }: LastLine, text: string): string | undefined {
  const [, old, replacement = "", everywhere] = SUBSTITUTION.exec(text) ?? [];
  const isCorrectable = Date.now() - at < CORRECTABLE_MS && !/^[!/]/.test(message.text);
  if (!old || !isCorrectable || !event.message.includes(old)) return undefined;
  // The nick in front of a line is changed only if the old text is nowhere after it.
  const start = message.text.includes(old)
    ? Math.max(0, event.message.lastIndexOf(message.text))
    : 0;
  const body = event.message.slice(start);
  const changed = body[everywhere ? "replaceAll" : "replace"](old, () => replacement);
  const line = event.message.slice(0, start) + changed;
  return line.length <= MAX_LINE_LENGTH ? line : undefined;
}
