import { newConversation } from "../../conversations/create.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { insert } from "../../ports/changes.ts";
import type { Job } from "../../records/conversations.ts";
import type { Timer } from "../../records/waiting.ts";
import { attributionOf } from "../../routing/send.ts";
import { oneLine } from "../../support/strings.ts";

/** The scope of the runs of routines that found nobody to speak to. No chat lists it. */
const NO_CHAT_SCOPE = "no chat";

/** Stores a due time at which a job could not start as a failed run with no history. */
export function recordNotRun(ctx: Context, timer: Timer, name: string, problem: string): Change {
  const empty = newConversation(ctx, timer.scope ?? NO_CHAT_SCOPE);
  const job = { timerId: timer.id, quiet: false, requested: false, pinged: [], reported: false };
  // The title is the words of whoever asked for the job, and is erased with them.
  const from = "route" in timer.data ? attributionOf(timer.data.route.person) : undefined;
  const run: Job = {
    ...empty,
    kind: "background",
    state: "failed",
    title: oneLine(name, 50),
    job: { ...job, parentId: empty.id, from },
    problem,
  };
  return insert("conversations", run);
}
