/** Wake words count as a mention at the start of a message. */
import type { InboundMessage } from "@forkline/sdk";
import { ruleAt } from "../../access/rules.ts";
import type { Context } from "../../kernel/context.ts";
import type { Address } from "../../records/route.ts";

/** Returns what follows the wake word, if the text begins with it as a whole word. */
function afterWakeWord(text: string, word: string): string | undefined {
  if (!word || text.slice(0, word.length).toLowerCase() !== word.toLowerCase()) return undefined;
  // "Ada's" and "Adam" are other words than "Ada". The segmenter also knows scripts without spaces.
  const words = new Intl.Segmenter(undefined, { granularity: "word" });
  const next = words.segment(text.slice(0, word.length + 20)).containing(word.length);
  const isWhole = !next || next.index === word.length || text[word.length] === ":";
  return isWhole ? text.slice(word.length) : undefined;
}

export function readWakeWord(ctx: Context, at: Address, message: InboundMessage): InboundMessage {
  for (const word of ruleAt(ctx.config(), at, "wakeWords")) {
    const rest = afterWakeWord(message.text.trimStart().normalize(), word.trim().normalize());
    if (rest === undefined) continue;
    // The word stays in the text, except ahead of a command, which has to come first.
    const [, command] = /^[\s,:]+([/!]\w.*)$/s.exec(rest) ?? [];
    return { ...message, text: command ?? message.text, mentioned: true };
  }
  return message;
}
