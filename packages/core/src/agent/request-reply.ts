/** Asks for a turn's next reply: of each model in turn, and again where the request can be mended. */
import { commandHints } from "../channels/accounts.ts";
import type { ModelRuntime } from "../kernel/context.ts";
import type { TurnContext } from "../kernel/turn.ts";
import { ModelError, type NamedModel } from "../ports/model.ts";
import type { FileBlock } from "../records/content.ts";
import type { Entry } from "../records/entries.ts";
import { turnRequest } from "./assistant.ts";
import { compactNow } from "./compaction/compact.ts";
import { contextTokens, estimateTokens, roomInWindow } from "./compaction/measure.ts";
import { type ChargedReply, callerOf, callModel, type ModelCall } from "./model/call.ts";
import { isModelAtFault, tryModels, withFallbacks } from "./model/fallback.ts";
import { filesOf, refusedFileIds, selectFiles } from "./model/files.ts";
import { forInputs } from "./model/inputs.ts";
import { inReadingOrder, toModelMessages, withoutRefusedTurns } from "./model/messages.ts";
import { dropFiles, findRefusedFiles, suspectFiles } from "./model/refused-files.ts";
import { withValidCalls } from "./model/tool-calls.ts";
import { withoutOldTurns, withShorterResults } from "./model/trim.ts";
import { withUploads } from "./model/uploads.ts";
import { sandboxUse } from "./sandbox/container.ts";
import { waitForModel } from "./wait-for-model.ts";

/** How often a request that is too long is trimmed further, and to what share of its size. */
const MOST_TRIMS = 4;
const TRIM_SHARE = 0.6;

export interface ReplyOptions {
  stream: ModelCall["stream"];
  /** Called as an attempt begins, with the model that it goes to. */
  onAttempt(model: NamedModel): void;
}

/** One model's attempt at the reply. The context's assistant names that model. */
interface Attempt {
  context: TurnContext;
  model: NamedModel;
  isFallback: boolean;
  stream: ModelCall["stream"];
}

async function send(
  runtime: ModelRuntime,
  { context, model, stream }: Attempt,
  entries: Entry[],
  without: FileBlock[] = [],
): Promise<ChargedReply> {
  const { modelHistory, assistant, signal } = context;
  const refusedIds = [...refusedFileIds(modelHistory, model.name), ...without.map(({ id }) => id)];
  const files = selectFiles(entries, refusedIds);
  const { provider } = model;
  const sandbox = await sandboxUse(runtime, context, provider);
  const copied = { provider, files: [...files.sent, ...sandbox.files], signal };
  const charged = await withUploads(runtime, copied, (transfer) =>
    callModel(runtime, callerOf(context), {
      async request() {
        const selection = { ...files, uploadIds: await transfer.upload() };
        const messages = await toModelMessages(
          runtime.store,
          sandbox.withFiles(entries),
          selection,
        );
        return { ...turnRequest(assistant, messages), ...sandbox.request };
      },
      fileBytes: transfer.bytesToRead,
      stream,
    }),
  );
  await sandbox.remember(charged.reply);
  return charged;
}

/**
 * A fallback gets only the latest turns that fit its window. A compaction would leave the
 * conversation with a small model's summary for good, because of a short outage. The wanted model
 * loses old turns only as a last resort, once compaction and shorter tool results have not helped.
 */
function entriesWithin({ context, isFallback }: Attempt, room: number): Entry[] {
  const { modelHistory, assistant } = context;
  const entries = forInputs(withoutRefusedTurns(modelHistory.entries), assistant.inputs);
  if (room === Infinity) return entries;
  return isFallback
    ? withShorterResults(withoutOldTurns(entries, room), room)
    : withoutOldTurns(withShorterResults(entries, room), room);
}

async function askModel(runtime: ModelRuntime, attempt: Attempt): Promise<ChargedReply> {
  const { context, isFallback } = attempt;
  const sizeOf = (entries: Entry[]): number => estimateTokens(inReadingOrder(entries));
  let room = isFallback ? await roomInWindow(runtime, context.assistant) : Infinity;
  let mayCompact = context.ownsConversation && !isFallback;
  for (let trims = 0; ; ) {
    const entries = entriesWithin(attempt, room);
    try {
      const { reply, charge } = await send(runtime, attempt, entries);
      const whole = entriesWithin(attempt, Infinity);
      if (room === Infinity || sizeOf(entries) === sizeOf(whole)) return { reply, charge };
      // The model has counted only the part that it was sent.
      const tokens = Math.max(contextTokens(whole) + reply.usage.output, reply.contextTokens ?? 0);
      return { reply: { ...reply, contextTokens: tokens }, charge };
    } catch (error) {
      if (!(error instanceof ModelError) || isModelAtFault(error)) throw error;
      if (error.kind === "unavailable" || error.kind === "over-limit") throw error;
      if (error.kind === "too-long" && mayCompact) {
        mayCompact = false;
        if (await compactNow(runtime, context)) continue;
      }
      if (error.kind === "too-long" && trims++ < MOST_TRIMS) {
        const size = sizeOf(entries);
        const less = Math.min(size * TRIM_SHARE, await roomInWindow(runtime, context.assistant));
        if (sizeOf(entriesWithin(attempt, less)) < size) {
          room = less;
          continue;
        }
      }
      const suspects = suspectFiles(context);
      if (suspects.length === 0) throw error;
      if (error.kind === "attachment") {
        await dropFiles(runtime, context, await findRefusedFiles(runtime, context), error.message);
        continue;
      }
      // An error need not say that a file caused it. The files are to blame if it works without them.
      const reply = await send(runtime, attempt, entries, suspects);
      await dropFiles(runtime, context, suspects, error.message);
      return reply;
    }
  }
}

async function attemptFor(
  context: TurnContext,
  model: NamedModel,
  stream: ModelCall["stream"],
): Promise<Attempt> {
  const isFallback = model.name !== context.assistant.model;
  const hasFiles = context.modelHistory.entries.some((entry) => filesOf(entry).length > 0);
  const assistant = {
    ...context.assistant,
    model: model.name,
    // The wanted model's effort may be one that the fallback does not know.
    effort: isFallback ? undefined : context.assistant.effort,
    inputs: hasFiles ? await model.provider.inputs?.(model.id) : undefined,
  };
  return { context: { ...context, assistant }, model, isFallback, stream };
}

/** A model's name with an unknown prefix is the default provider's, which must not get this history unasked. */
function refuseRemovedProvider(runtime: ModelRuntime, context: TurnContext): void {
  const { model } = context.assistant;
  const [key = "", id] = model.split("/");
  if (!id || runtime.providers?.has(key) || key === runtime.model.provider) return;
  const hasAnswered = context.modelHistory.entries.some(
    (entry) => entry.kind === "assistant" && entry.provider === key,
  );
  if (!hasAnswered) return;
  const command = commandHints(runtime, context.turn.route)("model");
  const message = `This conversation uses ${model}, and the provider ${key} has left the config. Send ${command} default to go on with another model.`;
  throw new ModelError("rejected", message);
}

export async function requestReply(
  runtime: ModelRuntime,
  context: TurnContext,
  { stream, onAttempt }: ReplyOptions,
): Promise<ChargedReply> {
  refuseRemovedProvider(runtime, context);
  let resumeTimeLimit: (() => void) | undefined;
  try {
    const { reply, charge } = await tryModels(runtime, {
      signal: context.signal,
      models: withFallbacks(runtime, context.assistant.model),
      async attempt(model) {
        onAttempt(model);
        const attempt = await attemptFor(context, model, stream);
        return askModel(runtime, attempt).catch((error: unknown) => {
          // A fallback that cannot hold the turn leaves it to the next model.
          const isTooLong = error instanceof ModelError && error.kind === "too-long";
          throw isTooLong && attempt.isFallback ? new ModelError("rejected", error.message) : error;
        });
      },
      onFailure() {
        resumeTimeLimit ??= context.pauseTimeLimit();
      },
      waitForModel: () => waitForModel(runtime, context),
    });
    return { reply: withValidCalls(reply, context.modelHistory.entries), charge };
  } finally {
    resumeTimeLimit?.();
  }
}
