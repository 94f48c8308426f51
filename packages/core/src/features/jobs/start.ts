/** Starts a job: a fork of the place's home, with one prompt in its queue. */

import { forkOf, newConversation } from "../../conversations/create.ts";
import type { Context } from "../../kernel/context.ts";
import type { PromptContext } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import { enqueue } from "../../kernel/work.ts";
import { insert } from "../../ports/changes.ts";
import type { Job } from "../../records/conversations.ts";
import { withTranscript } from "../../records/inputs.ts";
import type { Attribution } from "../../records/messages.ts";
import type { Route } from "../../records/route.ts";
import { bindingAt } from "../../routing/binding.ts";
import { newId } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";
import { MINUTE } from "../../support/time.ts";
import { stampIn, zoneOf } from "./time-zone.ts";

export interface JobRequest {
  /** The id for the job's conversation. Default: a new one. */
  id?: string;
  name: string;
  prompt: string;
  /** Where the job speaks, for all of its life. */
  route: Route;
  /** The `assistant` key of a routine or a webhook. The route already has that assistant. */
  assistant?: string;
  /** True to start with no history. */
  isolated?: boolean;
  quiet?: boolean;
  /** See `JobDetails`. */
  requested?: boolean;
  isPlainReminder?: boolean;
  from?: Attribution;
  notify?: string[];
  /** When the job should have started. */
  dueAt?: number;
  /** The repeating timer that starts this run. */
  timerId?: string;
  promptContext?: PromptContext;
  /** True if the job is asked for in the thread under another job's message. */
  underFork?: boolean;
}

export const lateMark = ({ config }: Context, route: Route, missedAt: number): string =>
  `This is late: it was due ${stampIn(config(), missedAt, zoneOf(config(), { route }))}.`;

export async function startJob(ctx: Context, request: JobRequest): Promise<Change[]> {
  const { prompt, quiet = false, requested = false, dueAt, timerId, promptContext } = request;
  const { isPlainReminder, from, notify } = request;
  const route = { ...request.route, replyToId: undefined };
  const at = ctx.now();
  const missedAt = dueAt !== undefined && at - dueAt > MINUTE ? dueAt : undefined;
  const title = oneLine(request.name, 50);
  const { home, changes } = await bindingAt(ctx, route, { underFork: request.underFork });
  const job: Job = {
    ...(request.isolated ? newConversation(ctx, home.scope) : forkOf(ctx, home)),
    ...(request.id && { id: request.id }),
    kind: "background",
    ...(request.assistant !== undefined && { isGuest: true }),
    state: "running",
    title,
    job: {
      parentId: home.id,
      quiet,
      requested,
      isPlainReminder,
      missedAt,
      timerId,
      from,
      notify,
      pinged: [],
      reported: false,
    },
  };
  const delivery = quiet
    ? "The person sees nothing unless you call ping_user, so ping only if it matters."
    : "The person sees only your final text, or instead of that, what you send with ping_user.";
  return [
    ...changes,
    ...(promptContext?.changes ?? []),
    insert("conversations", job),
    ...enqueue({
      kind: "message",
      id: newId(),
      conversationId: job.id,
      route,
      at,
      from: job.id,
      senderId: from?.id,
      text: withTranscript(prompt, promptContext?.transcript),
      quote: promptContext?.quote,
      preface: [
        `You are now running the background job "${title}". ${delivery}`,
        ...(from
          ? [`${from.label} has set this reminder for the person. No tool runs in it.`]
          : []),
        ...(missedAt ? [lateMark(ctx, route, missedAt)] : []),
        ...(promptContext?.preface ?? []),
      ],
      files: promptContext?.files ?? [],
      borrowed: promptContext?.borrowed,
      commandLinkId: promptContext?.commandLinkId,
    }),
  ];
}
