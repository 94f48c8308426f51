/** Reminders and routines that people ask for in a chat. */

import { reasonOf } from "@forkline/sdk";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, type ToolOutcome, toolError } from "../feature.ts";
import { insert, put, remove } from "../ports/store.ts";
import { type Route, scopeOf } from "../records/route.ts";
import type { Timer } from "../records/work.ts";
import { randomCode } from "../support/ids.ts";
import { localStamp } from "../support/time.ts";
import { oneLine } from "../support/words.ts";
import { own } from "../threading/mode.ts";
import { routeFor } from "../threading/route.ts";
import { firstRun, nextRun } from "./cron.ts";
import { asKnownNow, recipientOf } from "./recipient.ts";
import { startJob } from "./start.ts";

const MOST_SCHEDULED = 50;

interface Input {
  action: "add" | "list" | "cancel";
  prompt?: string;
  at?: string;
  cron?: string;
  id?: string;
}

export async function scheduledIn(core: Core, scope: string): Promise<Timer<"schedule">[]> {
  const timers = await core.store.find("timers", { scope, kind: "schedule" }, { by: "at" });
  return timers as Timer<"schedule">[];
}

export function describe(core: Core, { id, at, data }: Timer<"schedule">): string {
  const repeat = data.cron ? `, repeating (${data.cron})` : "";
  return `${id}: ${localStamp(at, core.config().timezone)}${repeat}: ${oneLine(data.prompt)}`;
}

function addJob(core: Core, input: Input, route: Route): ToolOutcome {
  const { prompt = "", cron } = input;
  if (!prompt.trim()) return toolError("Give a `prompt`: what to do when the time comes.");
  try {
    const data = { prompt, cron: cron || undefined, route };
    const timer = {
      id: randomCode(6),
      kind: "schedule",
      scope: scopeOf(route),
      at: firstRun(input, core.config().timezone, core.clock.now()),
      data,
    } as const;
    return { text: `Scheduled ${describe(core, timer)}`, changes: [insert("timers", timer)] };
  } catch (error) {
    return toolError(reasonOf(error));
  }
}

const scheduleTool: BuiltInTool<Input> = {
  name: "schedule",
  description:
    "Reminders and routines. add: run `prompt` as a background job, once `at` a local ISO time or on a five-field `cron` line. cancel takes an `id` from list.",
  inputSchema: {
    type: "object",
    properties: {
      action: { enum: ["add", "list", "cancel"] },
      prompt: { type: "string" },
      at: { type: "string" },
      cron: { type: "string" },
      id: { type: "string" },
    },
    required: ["action"],
  },
  async run(core, input, { turn: { route }, history }) {
    const scheduled = await scheduledIn(core, scopeOf(route));
    const list =
      scheduled.map((timer) => describe(core, timer)).join("\n") || "Nothing is scheduled.";
    if (input.action === "list") return { text: list };
    if (input.action === "cancel") {
      const timer = scheduled.find(({ id }) => id === input.id?.trim().toUpperCase());
      return timer
        ? { text: "Cancelled.", changes: [remove("timers", timer.id)] }
        : toolError(`No such id.\n${list}`);
    }
    // Jobs that start jobs could multiply with nobody watching.
    if (history.conversation.job)
      return toolError("A background job cannot schedule another. Ask the person.");
    if (scheduled.length >= MOST_SCHEDULED)
      return toolError(`${MOST_SCHEDULED} are scheduled already. Cancel one first.`);
    return addJob(core, input, route);
  },
};

/** A direct chat that has passed to another person does not take the first one's jobs along. */
async function ownerNow(core: Core, route: Route): Promise<Route | undefined> {
  const person = await asKnownNow(core, route);
  const { id } = route.person;
  if (person?.id === id || route.place.chatType !== "direct" || !own(core.config().people, id)) {
    return person && { ...route, person };
  }
  const elsewhere = await recipientOf(core, id);
  return elsewhere && routeFor(core, elsewhere, elsewhere.person);
}

export const schedule: Feature = {
  tools: [scheduleTool],
  timers: {
    async schedule(core, timer) {
      const { prompt, cron, route } = timer.data;
      // A person who has been shut out since takes their jobs with them.
      const to = await ownerNow(core, route);
      if (!to) return [];
      const started = await startJob(core, {
        name: prompt,
        prompt,
        route: to,
        requested: !cron,
        dueAt: timer.at,
      });
      const at = cron && nextRun(cron, core.config().timezone, core.clock.now());
      // After a /link the sender is another person, who must be able to list and cancel it.
      const scope = scopeOf(to);
      return at ? [...started, put("timers", { ...timer, scope, at })] : started;
    },
  },
};
