/** A stand-in that needs no network, so that threading, branches and compaction can be tried. */
import type { Model, ModelMessage, ModelReply, ModelRequest } from "@forkline/core";
import { estimateTokens } from "./tokens.ts";

export const HOW_TO_GET_A_MODEL =
  "For real answers, set `ANTHROPIC_API_KEY` (or `model.baseUrl` for a local server) and restart.";

type UserMessage = Extract<ModelMessage, { role: "user" }>;

const TITLE_WORDS = 5;
const OPENING_WORDS = 8;
const LEADING_QUOTE = /^(?:>(?: .*)?\n)+\s*(?=\S)/;

export const echoModel: Model = {
  provider: "echo",
  standIn: "echo (no language model)",
  async respond(request, { signal, onText, onUsage }): Promise<ModelReply> {
    let text = "";
    let usage = { input: tokensIn(request), output: 0, cacheRead: 0, cacheWrite: 0 };
    for (const delta of compose(request)) {
      signal.throwIfAborted();
      text += delta;
      usage = { ...usage, output: estimateTokens(text) };
      onUsage?.(usage);
      onText?.(delta);
    }
    return { text, calls: [], stop: "end", usage };
  },
  contextWindow: async () => undefined,
};

/** The latest turn that was asked for, and how often in a row. */
let latest = { prompt: "", tries: 0 };

/** A retry sends the same request, so the answer counts the tries to show that it is a new one. */
function countTries(said: UserMessage[]): number {
  const texts = said.at(-1)?.content.map((block) => (block.type === "text" ? block.text : ""));
  const prompt = JSON.stringify([said.length, texts]);
  latest = { prompt, tries: prompt === latest.prompt ? latest.tries + 1 : 1 };
  return latest.tries;
}

function compose({ purpose, messages }: ModelRequest): string[] {
  const said = messages.filter((message) => message.role === "user");
  const first = wordsOf(said[0]);
  if (purpose === "title") {
    return [firstWords(first.split("\n\n", 1)[0] ?? "", TITLE_WORDS) || "Untitled"];
  }
  const opening = firstWords(first, OPENING_WORDS);
  if (purpose === "summary") return [`Earlier messages, starting with “${opening}”.`];

  const last = wordsOf(said.at(-1));
  const history =
    messages.length === 1
      ? "I see 1 message in this conversation."
      : `I see ${messages.length} messages in this conversation, starting with “${opening}”.`;
  const tries = countTries(said);
  const retried = tries > 1 ? ` This is try ${tries} at that message.` : "";
  // The person's words come last, since a code fence left open in them would swallow the rest.
  return [
    `I am the echo provider, not a language model. ${HOW_TO_GET_A_MODEL}\n\n`,
    `${history}${retried}\n\n`,
    last ? `You said: ${last}` : "You sent no text.",
  ];
}

/** The last block is what the person wrote, after any quote; those before it are context. */
function wordsOf(message: UserMessage | undefined): string {
  const block = message?.content.at(-1);
  return block?.type === "text" ? block.text.replace(LEADING_QUOTE, "").trim() : "";
}

function firstWords(text: string, count: number): string {
  const words = text.split(/\s+/, count).join(" ");
  return words.match(/^.{0,60}/u)?.[0] ?? "";
}

function tokensIn({ system, messages }: ModelRequest): number {
  const texts = messages.flatMap((message) =>
    message.role === "user"
      ? message.content.map((block) => (block.type === "text" ? block.text : block.name))
      : message.text,
  );
  return texts.reduce((sum, text) => sum + estimateTokens(text), estimateTokens(system));
}
