/**
 * The container that a request's code runs in. Each person has their own in each conversation, so a
 * fork, another assistant or another member of a group never gets this one.
 */
import type { ModelRuntime } from "../../kernel/context.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { put } from "../../ports/changes.ts";
import type { Model, ModelReply, ModelRequest } from "../../ports/model.ts";
import type { FileBlock } from "../../records/content.ts";
import type { Entry } from "../../records/entries.ts";
import { digest } from "../../support/ids.ts";
import { withoutRefusedTurns } from "../model/messages.ts";
import { filesOnPath, newestFiles, withSandboxFiles } from "./files.ts";

/** What the sandbox adds to one request. */
export interface SandboxUse {
  request: Pick<ModelRequest, "sandbox">;
  /** The files that the provider needs a copy of. */
  files: FileBlock[];
  withFiles(entries: Entry[]): Entry[];
  /** Keeps the reply's container for the next request. */
  remember(reply: ModelReply): Promise<void>;
}

const NO_SANDBOX: SandboxUse = {
  request: {},
  files: [],
  withFiles: (entries) => entries,
  remember: async () => {},
};

/** A compaction takes no file out of the sandbox, so the path above it counts too. */
async function wholePath({ store }: ModelRuntime, { modelHistory }: TurnContext): Promise<Entry[]> {
  const { entries, conversation } = modelHistory;
  const isWhole = (entries[0]?.depth ?? 0) === 0;
  return isWhole || !conversation.head ? entries : store.path(conversation.head, "whole");
}

export async function sandboxUse(
  runtime: ModelRuntime,
  context: TurnContext,
  provider: Model,
): Promise<SandboxUse> {
  const { assistant, modelHistory, turn } = context;
  if (!assistant.runsCode || !provider.sandbox) return NO_SANDBOX;
  const all = filesOnPath(withoutRefusedTurns(await wholePath(runtime, context)));
  const given = newestFiles(all);
  const id = digest(provider.files?.account, modelHistory.conversation.id, turn.route.person.id);
  const row = await runtime.store.get("uploads", id);
  // A container that holds a deleted file is given up, so that no code can read that file again.
  const holdsOnlyKnown = row?.holds?.every((held) => all.some(({ file }) => file.id === held));
  const current = row && row.at > runtime.now() && holdsOnlyKnown ? row : undefined;
  return {
    request: { sandbox: { containerId: current?.uploadId } },
    files: given.map(({ file }) => file),
    withFiles: (entries) => withSandboxFiles(entries, given),
    async remember({ container }): Promise<void> {
      const kept = container ? { id, uploadId: container.id, at: container.expiresAt } : current;
      if (!kept) return;
      const holds = [...new Set([...(current?.holds ?? []), ...given.map(({ file }) => file.id)])];
      await runtime.commit([put("uploads", { ...kept, holds })], { repeatable: true });
    },
  };
}
