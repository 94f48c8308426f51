/** Asks the model for a turn's next reply, and asks again where the request itself can be mended. */
import type { ModelRuntime } from "../kernel/context.ts";
import type { TurnContext } from "../kernel/turn.ts";
import { ModelError } from "../ports/model.ts";
import type { FileBlock } from "../records/content.ts";
import { turnRequest } from "./assistant.ts";
import { compactNow } from "./compaction/compact.ts";
import { type ChargedReply, callerOf, callModel, type ModelCall } from "./model/call.ts";
import { refusedFileIds, selectFiles } from "./model/files.ts";
import { toModelMessages, withoutRefusedTurns } from "./model/messages.ts";
import { dropFiles, findRefusedFiles, suspectFiles } from "./model/refused-files.ts";
import { withUploads } from "./model/uploads.ts";

function send(
  runtime: ModelRuntime,
  context: TurnContext,
  stream: ModelCall["stream"],
  without: FileBlock[] = [],
): Promise<ChargedReply> {
  const { modelHistory, assistant } = context;
  const entries = withoutRefusedTurns(modelHistory.entries);
  const refusedIds = refusedFileIds(modelHistory, assistant.model);
  const files = selectFiles(entries, [...refusedIds, ...without.map(({ id }) => id)]);
  return withUploads(runtime, { files: files.sent, signal: context.signal }, (transfer) =>
    callModel(runtime, callerOf(context), {
      async request() {
        const selection = { ...files, uploadIds: await transfer.upload() };
        return turnRequest(assistant, await toModelMessages(runtime.store, entries, selection));
      },
      fileBytes: transfer.bytesToRead,
      stream,
    }),
  );
}

export async function requestReply(
  runtime: ModelRuntime,
  context: TurnContext,
  stream: ModelCall["stream"],
): Promise<ChargedReply> {
  for (let mayCompact = context.ownsConversation; ; ) {
    try {
      return await send(runtime, context, stream);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.kind === "unavailable" || error.kind === "over-limit") throw error;
      if (error.kind === "too-long" && mayCompact) {
        mayCompact = false;
        if (await compactNow(runtime, context)) continue;
      }
      const suspects = suspectFiles(context);
      if (suspects.length === 0) throw error;
      if (error.kind === "attachment") {
        await dropFiles(runtime, context, await findRefusedFiles(runtime, context), error.message);
        continue;
      }
      // An error need not say that a file caused it. The files are to blame if it works without them.
      const reply = await send(runtime, context, stream, suspects);
      await dropFiles(runtime, context, suspects, error.message);
      return reply;
    }
  }
}
