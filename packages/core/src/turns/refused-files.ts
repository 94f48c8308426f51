/** A file that the provider refuses is left out from then on, so that it breaks no later turn. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Run } from "../feature.ts";
import { ModelError, type ModelRequest } from "../ports/model.ts";
import type { FileBlock } from "../records/history.ts";
import { blockReader, filesInView, filesOf } from "./files.ts";
import { callModel } from "./model-call.ts";

/** The files that the provider has not accepted yet, or if there are none, all that are sent. */
function suspectFiles(history: History): FileBlock[] {
  const { entries } = history;
  const unanswered = entries.slice(entries.findLastIndex(({ kind }) => kind === "assistant") + 1);
  const sent = filesInView(history);
  const fresh = unanswered.flatMap(filesOf).filter((file) => sent.includes(file));
  return fresh.length > 0 ? fresh : sent;
}

const refusing = ({ conversation }: History, files: FileBlock[]): string[] => [
  ...(conversation.refusedFiles ?? []),
  ...files.map(({ id }) => id),
];

async function dropFiles(
  core: Core,
  { turn }: Run,
  history: History,
  reason: string,
  files: FileBlock[],
): Promise<void> {
  const refusedFiles = refusing(history, files);
  const names = files.map(({ name }) => `“${name}”`).join(", ");
  const slot = { turnId: turn.id, route: turn.route, slot: `refused ${refusedFiles.length}` };
  const told = await notice(core, slot, `I left out ${names}. ${core.redact(reason)}`);
  await core.journal.commit([history.set({ refusedFiles }), ...told]);
}

async function isRefusedAlone(
  core: Core,
  { turn, signal }: Run,
  history: History,
  model: string,
  file: FileBlock,
): Promise<boolean> {
  const request: ModelRequest = {
    purpose: "probe",
    model,
    maxTokens: 16,
    system: "Answer with the word OK.",
    tools: [],
    messages: [{ role: "user", content: [await blockReader(core, history)(file)] }],
  };
  try {
    const { charge } = await callModel(core, turn.route.person, signal, request);
    await core.journal.commit([charge]);
    return false;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return error.kind === "attachment";
  }
}

/** A refusal does not name its file, so among several each is tried alone. False if there is none. */
export async function dropRefusedFiles(
  core: Core,
  run: Run,
  history: History,
  model: string,
  reason: string,
): Promise<boolean> {
  const suspects = suspectFiles(history);
  if (suspects.length === 0) return false;
  const refused: FileBlock[] = [];
  for (const file of suspects.length > 1 ? suspects : []) {
    if (await isRefusedAlone(core, run, history, model, file)) refused.push(file);
  }
  await dropFiles(core, run, history, reason, refused.length > 0 ? refused : suspects);
  return true;
}

/** A refusal need not say that a file caused it. The files are to blame if it works without them. */
export async function retryWithoutFiles<T>(
  core: Core,
  run: Run,
  history: History,
  refusal: ModelError,
  send: () => Promise<T>,
): Promise<T> {
  const files = suspectFiles(history);
  const wasOutage = refusal.cause instanceof ModelError;
  if (files.length === 0 || wasOutage) throw refusal;
  const { refusedFiles } = history.conversation;
  history.set({ refusedFiles: refusing(history, files) });
  const reply = await send().finally(() => history.set({ refusedFiles }));
  await dropFiles(core, run, history, refusal.message, files);
  return reply;
}
