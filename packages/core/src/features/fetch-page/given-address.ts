/**
 * Whether a person or a tool gave an address. The model may open no other, since a hostile page could
 * otherwise have it send the conversation's secrets away in an address.
 */
import type { Context } from "../../kernel/context.ts";
import type { History } from "../../kernel/history.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { fileBlocks } from "../../records/content.ts";
import type { Entry, UserEntry } from "../../records/entries.ts";
import { findAddress } from "./written-address.ts";

/** Text of an entry. `relayed` text, such as a tool's result, may repeat what the model wrote. */
interface Passage {
  from: "person" | "relayed" | "model";
  text: string;
}

async function* userPassages({ store }: Context, entry: UserEntry): AsyncGenerator<Passage> {
  // A job's prompt comes from no chat, and the model may have written it with `schedule`.
  const isJobPrompt = entry.inputs?.some(({ from, conversationId }) => from === conversationId);
  const from = isJobPrompt ? "relayed" : "person";
  const quotes = (entry.inputs ?? []).map(({ quote }) => quote);
  yield { from, text: [entry.text, ...quotes].join("\n") };
  for (const block of entry.blocks) {
    if (block.type === "text") yield { from: "relayed", text: block.text };
  }
  for (const { id, mediaType } of fileBlocks(entry.blocks)) {
    const bytes = mediaType === "text/plain" && (await store.readFile(id));
    if (bytes) yield { from, text: Buffer.from(bytes).toString() };
  }
}

async function* passagesOf(ctx: Context, entry: Entry, toolName: string): AsyncGenerator<Passage> {
  if (entry.kind === "user") yield* userPassages(ctx, entry);
  if (entry.kind === "assistant") {
    yield { from: "relayed", text: (entry.foundUrls ?? []).join("\n") };
    const inputs = entry.calls.flatMap(({ name, input }) => (name === toolName ? [] : [input]));
    yield { from: "model", text: JSON.stringify(inputs).replace(/\\[nrt]/g, " ") };
  }
  if (entry.kind === "result") {
    yield { from: "relayed", text: entry.text };
    for (const { readable } of entry.files ?? []) {
      const bytes = readable?.mediaType === "text/plain" && (await ctx.store.readFile(readable.id));
      if (bytes) yield { from: "relayed", text: Buffer.from(bytes).toString() };
    }
  }
}

/** Reaches above the last compaction, since the model wrote the summary. */
const wholePath = ({ store }: Context, { conversation }: History): Promise<Entry[]> | Entry[] =>
  conversation.head ? store.path(conversation.head, "whole") : [];

/** Returns the address as it was given, or undefined if nobody but the model has written it. */
export async function givenAddress(
  ctx: Context,
  { history, modelHistory, assistant, call }: ToolCallContext,
  wanted: URL,
): Promise<URL | undefined> {
  const inInstructions = findAddress(assistant.system, wanted);
  if (inInstructions) return inInstructions;
  // A worker's first entry is its caller's input, which the model wrote.
  const ofWorker = modelHistory === history ? [] : (await wholePath(ctx, modelHistory)).slice(1);
  let isFromModel = false;
  for (const entry of [...(await wholePath(ctx, history)), ...ofWorker]) {
    for await (const { from, text } of passagesOf(ctx, entry, call.name)) {
      const found = findAddress(text, wanted);
      if (!found) continue;
      if (from === "model") isFromModel = true;
      else if (from === "person" || !isFromModel) return found;
    }
  }
  return undefined;
}
