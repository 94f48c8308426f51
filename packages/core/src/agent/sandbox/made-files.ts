/** Fetches the files that a reply's code has made, stores them and sends them to the chat. */
import { reasonOf } from "@forkline/sdk";
import { notice } from "../../delivery/compose.ts";
import { whyUnsendable } from "../../delivery/file-parts.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { put } from "../../ports/changes.ts";
import type { Model } from "../../ports/model.ts";
import type { ResultFile } from "../../records/entries.ts";
import { digest } from "../../support/ids.ts";
import { DAY, MINUTE } from "../../support/time.ts";
import { withTimeout } from "../../support/wait.ts";
import { CODE_EXECUTION } from "../assistant.ts";
import { copyKey } from "../model/files.ts";
import { MOST_BYTES, MOST_FILES, newFile, withoutSecrets } from "../tools/attached-files.ts";
import { nameAndType } from "../tools/file-names.ts";
import { sendFiles } from "../tools/send-files.ts";

const DOWNLOAD_TIME = 2 * MINUTE;
/** The provider keeps a made file until it is deleted, which erasing can do while the row lasts. */
const COPY_LIFETIME = 3650 * DAY;

interface MadeFiles {
  files: ResultFile[];
  changes: Change[];
  /** Sentences for the person. */
  problems: string[];
}

async function download(
  runtime: ModelRuntime,
  signal: AbortSignal,
  { sandbox, files: copies }: Model,
  madeFileIds: string[],
): Promise<MadeFiles> {
  const made: MadeFiles = { files: [], changes: [], problems: [] };
  if (!sandbox) return made;
  if (madeFileIds.length > MOST_FILES) {
    made.problems.push(
      `The code made ${madeFileIds.length} files, and only the last ${MOST_FILES} are kept.`,
    );
  }
  let room = MOST_BYTES;
  // Code that is run again writes its files again, so the last one with a name is the one that counts.
  for (const uploadId of madeFileIds.slice(-MOST_FILES).reverse()) {
    try {
      const { name, bytes } = await withTimeout(DOWNLOAD_TIME, signal, (stop) =>
        sandbox.download(uploadId, room, stop),
      );
      const { file, changes } = newFile(await nameAndType(name), withoutSecrets(runtime, bytes));
      if (made.files.some((later) => later.name === file.name)) continue;
      room -= file.size;
      const id = digest(copies?.account, copyKey({ id: file.id, forSandbox: true }));
      made.files.unshift(file);
      made.changes.push(
        ...changes,
        put("uploads", { id, uploadId, at: runtime.now() + COPY_LIFETIME }),
      );
    } catch (error) {
      runtime.signal.throwIfAborted();
      if (signal.aborted) break;
      made.problems.push(`A file could not be fetched from the sandbox: ${reasonOf(error)}`);
    }
  }
  return made;
}

/**
 * The model cannot send these files itself, since they get their ids only after its reply. A worker's
 * files go to its caller. `entryId` is the id that the reply's entry will have.
 */
export async function takeMadeFiles(
  runtime: ModelRuntime,
  context: TurnContext,
  { provider, madeFileIds, entryId }: { provider: Model; madeFileIds: string[]; entryId: string },
): Promise<{ files?: ResultFile[]; changes: Change[] }> {
  const { turn, signal, ownsConversation, showsStatus } = context;
  const { files, changes, problems } = await download(runtime, signal, provider, madeFileIds);
  const toSend = (ownsConversation && !signal.aborted ? files : []).filter((file) => {
    const reason = whyUnsendable(runtime, turn.route, file);
    if (reason) problems.push(`Not sent: ${reason}`);
    return !reason;
  });
  if (toSend.length > 0) {
    const call = { id: entryId, name: CODE_EXECUTION, input: {} };
    const sending = await sendFiles(
      runtime,
      { ...context, call, callKey: entryId, entryId },
      toSend,
    );
    if (sending.allowed) {
      changes.push(...sending.changes);
      for (const file of toSend) file.isSent = true;
    } else problems.push(`Not sent: ${sending.reason}`);
  }
  if (problems.length > 0) {
    const problem = runtime.redact([...new Set(problems)].join("\n"));
    runtime.log.warn({ problem }, "A file from the sandbox did not reach the chat");
    const slot = { turnId: turn.id, route: turn.route, slot: `${entryId} files` };
    if (showsStatus) changes.push(...(await notice(runtime, slot, problem)));
  }
  return { files: files.length > 0 ? files : undefined, changes };
}
