/** A file that a model refuses is left out of that model's later requests, so it breaks no more. */
import { notice } from "../../delivery/compose.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { ModelError, type ModelRequest } from "../../ports/model.ts";
import type { FileBlock } from "../../records/content.ts";
import { callerOf, callModelOnce } from "./call.ts";
import { filesOf, readBlock, refusedFileIds, selectFiles } from "./files.ts";
import { forInputs } from "./inputs.ts";

/** The files that the model has not accepted yet or, if there are none, all that it is sent. */
export function suspectFiles({ modelHistory, assistant }: TurnContext): FileBlock[] {
  const entries = forInputs(modelHistory.entries, assistant.inputs);
  const unanswered = entries.slice(entries.findLastIndex(({ kind }) => kind === "assistant") + 1);
  const { sent } = selectFiles(entries, refusedFileIds(modelHistory, assistant.model));
  const fresh = unanswered.flatMap(filesOf).filter((file) => sent.includes(file));
  return fresh.length > 0 ? fresh : sent;
}

/** Records that the model refuses these files, and tells the person. */
export async function dropFiles(
  runtime: ModelRuntime,
  { turn, modelHistory, assistant }: TurnContext,
  files: FileBlock[],
  reason: string,
): Promise<void> {
  const ids = [...refusedFileIds(modelHistory, assistant.model), ...files.map(({ id }) => id)];
  const refusedFiles = { ...modelHistory.conversation.refusedFiles, [assistant.model]: ids };
  const names = files.map(({ name }) => `“${name}”`).join(", ");
  const slot = { turnId: turn.id, route: turn.route, slot: `refused ${ids.length}` };
  const told = await notice(runtime, slot, `I left out ${names}. ${runtime.redact(reason)}`);
  await runtime.commit([modelHistory.set({ refusedFiles }), ...told]);
}

async function isRefusedAlone(
  runtime: ModelRuntime,
  turn: TurnContext,
  file: FileBlock,
): Promise<boolean> {
  const selection = { sent: [file], refusedIds: [] };
  const request = async (): Promise<ModelRequest> => ({
    purpose: "probe",
    model: turn.assistant.model,
    maxTokens: 16,
    system: "Answer with the word OK.",
    tools: [],
    messages: [{ role: "user", content: [await readBlock(runtime.store, selection, file)] }],
  });
  try {
    await callModelOnce(runtime, callerOf(turn), { request, fileBytes: file.size }, [
      turn.assistant.model,
    ]);
    return false;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return error.kind === "attachment";
  }
}

/** A refusal does not name its file, so among several suspects each is tried alone. */
export async function findRefusedFiles(
  runtime: ModelRuntime,
  turn: TurnContext,
): Promise<FileBlock[]> {
  const suspects = suspectFiles(turn);
  const refused: FileBlock[] = [];
  for (const file of suspects.length > 1 ? suspects : []) {
    if (await isRefusedAlone(runtime, turn, file)) refused.push(file);
  }
  return refused.length > 0 ? refused : suspects;
}
