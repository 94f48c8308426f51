/** Reminders and routines that people ask for in a chat. */

import { reasonOf } from "@forkline/sdk";
import { DEFAULT_ASSISTANT, isRemoved, removedNotice } from "../../access/assistants.ts";
import { identifyAgain } from "../../access/identify.ts";
import { withCurrentRoles } from "../../access/roles.ts";
import { routeFor } from "../../channels/places.ts";
import type { Context, DecisionContext } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { TimerHandler } from "../../kernel/feature.ts";
import { type BuiltInTool, type ToolOutcome, toolError, toolResult } from "../../kernel/tool.ts";
import { setTimer, timersOfKind } from "../../kernel/work.ts";
import { expectRow, remove } from "../../ports/changes.ts";
import { type Route, scopeOf } from "../../records/route.ts";
import type { Timer } from "../../records/waiting.ts";
import { recipientOf } from "../../routing/recipient.ts";
import { attributionOf, recipientNamed, unreachable, whyNoRecipient } from "../../routing/send.ts";
import { randomCode } from "../../support/ids.ts";
import { ownValue } from "../../support/objects.ts";
import { oneLine } from "../../support/strings.ts";
import { firstRun, nextRun } from "./cron.ts";
import { recordNotRun } from "./not-run.ts";
import { leftByOthers } from "./other-assistants.ts";
import { describeSkipped, type Skipped, skipIfRunning } from "./overlap.ts";
import { type JobRequest, startJob } from "./start.ts";
import { readZone, stampIn, zoneOf } from "./time-zone.ts";

declare module "../../records/waiting.ts" {
  interface TimerKinds {
    /** `route` is where it was asked for. With `to`, it speaks to that person or destination. */
    schedule: {
      prompt: string;
      cron?: string;
      route: Route;
      to?: string;
      timezone?: string;
      skipped?: Skipped;
    };
  }
}

const MOST_SCHEDULED = 50;

interface ScheduleInput {
  action: "add" | "list" | "cancel";
  prompt?: string;
  at?: string;
  cron?: string;
  id?: string;
  to?: string;
  timezone?: string;
}

export function describeScheduled(ctx: Context, { id, at, data }: Timer<"schedule">): string {
  const repeat = data.cron ? `, repeating (${data.cron})` : "";
  const when = stampIn(ctx.config(), at, zoneOf(ctx.config(), data));
  return `${id}: ${when}${repeat}${data.to ? `, for ${data.to}` : ""}: ${oneLine(data.prompt)}${describeSkipped(ctx, data.skipped)}`;
}

function addScheduled(ctx: Context, input: ScheduleInput, route: Route): ToolOutcome {
  const { prompt = "", cron } = input;
  if (!prompt.trim()) return toolError("Give a `prompt`: what to do when the time comes.");
  try {
    const to = input.to ? recipientNamed(ctx.config(), input.to) : undefined;
    const timezone = input.timezone ? readZone(input.timezone) : undefined;
    const data = { prompt, cron: cron || undefined, route, to, timezone };
    const timer: Timer<"schedule"> = {
      id: randomCode(6),
      kind: "schedule",
      scope: scopeOf(route),
      at: firstRun(input, zoneOf(ctx.config(), data), ctx.now()),
      data,
    };
    const isUnused = expectRow("timers", timer.id, { id: undefined });
    return toolResult(`Scheduled ${describeScheduled(ctx, timer)}`, [isUnused, ...setTimer(timer)]);
  } catch (error) {
    return toolError(reasonOf(error));
  }
}

export const scheduleTool: BuiltInTool<ScheduleInput> = {
  name: "schedule",
  description:
    "Reminders and routines. add: run `prompt` as a background job, once `at` a local ISO time or on a five-field `cron` line. `to`: for another, by name. cancel takes an `id` from list.",
  inputSchema: {
    type: "object",
    properties: {
      action: { enum: ["add", "list", "cancel"] },
      prompt: { type: "string" },
      at: { type: "string" },
      cron: { type: "string" },
      id: { type: "string" },
      to: { type: "string" },
      timezone: { type: "string" },
    },
    required: ["action"],
  },
  alsoRuledAs: ({ action, to }, { route }) =>
    action === "add" && to && to.trim().toLowerCase() !== route.person.listedAs?.toLowerCase()
      ? { name: "send_message", approval: "ask" }
      : undefined,
  check(ctx, input, { route }) {
    if (input.action !== "add" || !input.to) return undefined;
    const tried = addScheduled(ctx, input, route);
    const problem = tried.kind === "result" && tried.isError ? tried.text : undefined;
    return whyNoRecipient(ctx.config(), input.to, route.person) ?? problem;
  },
  async run(ctx, input, { turn: { route }, history }) {
    const scheduled = await timersOfKind(ctx, "schedule", { scope: scopeOf(route) });
    const list =
      scheduled.map((timer) => describeScheduled(ctx, timer)).join("\n") || "Nothing is scheduled.";
    if (input.action === "list") return toolResult(list);
    if (input.action === "cancel") {
      const cancellable = [...scheduled, ...(await leftByOthers(ctx, route))];
      const timer = cancellable.find(({ id }) => id === input.id?.trim().toUpperCase());
      if (!timer) return toolError(`No such id.\n${list}`);
      return toolResult("Cancelled.", [remove("timers", timer.id)]);
    }
    // Jobs that start jobs could multiply with nobody watching.
    if (history.conversation.kind === "background") {
      return toolError("A background job cannot schedule another. Ask the person.");
    }
    if (scheduled.length >= MOST_SCHEDULED) {
      return toolError(`${MOST_SCHEDULED} are scheduled already. Cancel one first.`);
    }
    return addScheduled(ctx, input, route);
  },
};

/**
 * Where a scheduled job speaks today. If its direct chat has passed to another person, the job stays
 * with the one who asked. Returns undefined if they have been shut out.
 */
async function currentRoute(ctx: DecisionContext, route: Route): Promise<Route | undefined> {
  const person = await identifyAgain(ctx, await withCurrentRoles(ctx, route));
  const { name } = (await ctx.store.get("profiles", route.person.id)) ?? {};
  const hasPassedOn = person?.id !== route.person.id && route.place.chatType === "direct";
  if (!hasPassedOn || name === undefined || !ownValue(ctx.config().people, name)) {
    return person && { ...route, person };
  }
  const elsewhere = await recipientOf(ctx, name, route.assistant ?? DEFAULT_ASSISTANT);
  return elsewhere && routeFor(ctx, elsewhere);
}

/** What a run of a scheduled job is started with today, and in whose scope it is listed. */
type ScheduledRun =
  { kind: "ready"; run: JobRequest; scope: string } | { kind: "refused"; reason: string };

export async function scheduledRun(
  ctx: DecisionContext,
  { id, data }: Timer<"schedule">,
): Promise<ScheduledRun> {
  const { prompt, cron, to } = data;
  const asked = await currentRoute(ctx, data.route);
  if (!asked) {
    const reason = `${data.route.person.name}, who asked for it, has no access there.`;
    return { kind: "refused", reason };
  }
  const run = { name: prompt, prompt, requested: !cron, isPlainReminder: !cron, timerId: id };
  const scope = scopeOf(asked);
  if (!to) return { kind: "ready", scope, run: { ...run, route: asked } };
  const recipient = await recipientOf(ctx, to);
  if (!recipient) return { kind: "refused", reason: unreachable(to) };
  const route = await routeFor(ctx, recipient);
  const isOwn = recipient.person.id === asked.person.id && recipient.assistant === asked.assistant;
  const relayed = isOwn ? {} : { from: attributionOf(asked.person), isolated: true };
  return { kind: "ready", scope, run: { ...run, ...relayed, route } };
}

export const runScheduled: TimerHandler<"schedule"> = async (ctx, timer) => {
  const { prompt, cron } = timer.data;
  const found = await scheduledRun(ctx, timer);
  if (found.kind === "refused") return [recordNotRun(ctx, timer, prompt, found.reason)];
  const { run, scope } = found;
  const skipped = await skipIfRunning(ctx, timer, run.route);
  // A repeating job rests until its assistant is back. A single run fails, which tells the person.
  const { assistant } = run.route;
  const rests = cron && isRemoved(ctx.config(), assistant);
  const notRun = rests ? [recordNotRun(ctx, timer, prompt, removedNotice(assistant))] : [];
  const started = skipped || rests ? notRun : await startJob(ctx, { ...run, dueAt: timer.at });
  const at = cron && nextRun(cron, zoneOf(ctx.config(), timer.data), ctx.now());
  if (!at) return started;
  // After a /link the sender is another person, who must be able to list and cancel the job.
  return [...started, ...setTimer({ ...timer, data: { ...timer.data, skipped }, scope, at })];
};

/** Brings forward the repeating jobs whose timers were set while the clock was ahead. */
export async function syncScheduled(ctx: Context): Promise<Change[]> {
  return (await timersOfKind(ctx, "schedule")).flatMap((timer) => {
    const { cron } = timer.data;
    const at = cron && nextRun(cron, zoneOf(ctx.config(), timer.data), ctx.now());
    return at && at < timer.at ? setTimer({ ...timer, at }) : [];
  });
}
