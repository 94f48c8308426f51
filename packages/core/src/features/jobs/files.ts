/** Files that a job sends. They interrupt a person as pings do, so they share that budget. */
import type { Context } from "../../kernel/context.ts";
import type { Sending } from "../../kernel/feature.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import type { FileBlock } from "../../records/content.ts";
import type { JobDetails } from "../../records/conversations.ts";
import { spendPing } from "./ping.ts";

declare module "../../records/conversations.ts" {
  interface JobDetails {
    /** The names of the files that it has sent. */
    sentFiles?: string[];
  }
}

async function recordFiles(
  ctx: Context,
  { turn, history }: ToolCallContext,
  job: JobDetails,
  files: FileBlock[],
): Promise<Sending> {
  // The first files of a job that is to deliver a result are part of that result.
  const isFree = job.requested || (!job.quiet && !job.sentFiles);
  const spent = isFree ? undefined : await spendPing(ctx, turn.route.person.id, false);
  if (spent && !spent.isAllowed) return { allowed: false, reason: `${spent.reason}.` };
  const sentFiles = [...(job.sentFiles ?? []), ...files.map(({ name }) => name)];
  const noted = history.set({ job: { ...job, sentFiles } });
  return { allowed: true, changes: [...(spent?.changes ?? []), noted] };
}

export function permitJobFiles(
  ctx: Context,
  call: ToolCallContext,
  files: FileBlock[],
): Promise<Sending> | undefined {
  const { conversation } = call.history;
  return conversation.kind === "background"
    ? recordFiles(ctx, call, conversation.job, files)
    : undefined;
}
