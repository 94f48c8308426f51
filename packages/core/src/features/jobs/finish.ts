/** What a job says, and leaves for its parent, when its turn ends. */
import { conversationById } from "../../conversations/create.ts";
import { leaveUpdate } from "../../conversations/pending-updates.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TurnContext, TurnEnd } from "../../kernel/turn.ts";
import { type Conversation, titleOf } from "../../records/conversations.ts";
import { post } from "./post.ts";

/** Whether a job that is meant to speak has neither pinged nor reported yet. */
export const owesResult = (conversation: Conversation): boolean =>
  conversation.kind === "background" &&
  !conversation.job.quiet &&
  !conversation.job.reported &&
  conversation.job.pinged.length === 0;

export async function finishJob(
  ctx: Context,
  context: TurnContext,
  { text, problem }: TurnEnd,
): Promise<Change[]> {
  const { history, turn } = context;
  const { conversation } = history;
  if (conversation.kind !== "background") return [];
  const { job } = conversation;
  const ranTool = history.entries.some(
    (entry) => entry.kind === "result" && entry.turnId === turn.id,
  );
  const ended = ranTool ? { ...job, isPlainReminder: undefined } : job;
  const stopped = problem ? (await ctx.store.get("turns", turn.id))?.stopped : undefined;
  const state = problem ? "failed" : "done";
  const changes: Change[] = [history.set({ state, job: ended, problem, stopped })];
  const delivered = [...job.pinged];
  if (text.trim() && !job.quiet && delivered.length === 0) {
    changes.push(...(await post(ctx, context, "result", { markdown: text })));
    delivered.push(text);
  }
  delivered.push(...(job.sentFiles ?? []).map((name) => `(the file ${name})`));
  // A report stands for what the job delivered, but not for a failure that came after it.
  const unreported = job.reported ? [] : [...delivered];
  if (problem || (job.requested && delivered.length === 0)) {
    const outcome = problem ? `did not finish. ${problem}` : "ended with nothing to say.";
    const told = `The job “${titleOf(await conversationById(ctx, conversation.id))}” ${outcome}`;
    changes.push(...(await post(ctx, context, "outcome", told)));
    if (problem || !job.reported) unreported.push(told);
  }
  if (unreported.length === 0) return changes;
  const parent = { parentId: job.parentId, route: turn.route };
  const update = `You told the person:\n${unreported.join("\n\n")}`;
  return [...changes, ...(await leaveUpdate(ctx, conversation, parent, update))];
}
