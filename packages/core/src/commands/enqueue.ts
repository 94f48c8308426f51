import type { Core } from "../core.ts";
import { type Change, insert } from "../ports/store.ts";
import type { CommandInput } from "../records/work.ts";
import { newId } from "../support/ids.ts";

/** Has a command's `runQueued` called once the conversation's earlier work is done. */
export const enqueueCommand = (
  core: Core,
  command: Pick<CommandInput, "conversationId" | "route" | "name" | "by"> & { argument?: string },
): Change =>
  insert("queue", {
    ...command,
    id: newId(),
    kind: "command",
    argument: command.argument ?? "",
    at: core.clock.now(),
  });
