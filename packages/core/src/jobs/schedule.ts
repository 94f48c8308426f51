/** Reminders and routines that people ask for in a chat, and `/jobs`. */
import { identify, mayDecide, splitIdentity } from "../access/identify.ts";
import { titleOf } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, type ToolOutcome, toolError } from "../feature.ts";
import { insert, put, remove } from "../ports/store.ts";
import { type Route, scopeOf } from "../records/route.ts";
import type { Timer } from "../records/work.ts";
import { randomCode } from "../support/ids.ts";
import { duration, localStamp } from "../support/time.ts";
import { oneLine, reasonOf } from "../support/words.ts";
import { nextRun } from "./cron.ts";
import { startJob } from "./start.ts";

const MOST_SCHEDULED = 50;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;

interface Input {
  action: "add" | "list" | "cancel";
  prompt?: string;
  at?: string;
  cron?: string;
  id?: string;
}

async function scheduledIn(core: Core, scope: string): Promise<Timer<"schedule">[]> {
  return (await core.store.find(
    "timers",
    { scope, kind: "schedule" },
    { by: "at" },
  )) as Timer<"schedule">[];
}

function describe(core: Core, { id, at, data }: Timer<"schedule">): string {
  const repeat = data.cron ? `, repeating (${data.cron})` : "";
  return `${id}: ${localStamp(at, core.config().timezone)}${repeat}: ${oneLine(data.prompt)}`;
}

/** Throws with a message that the model can act on. */
function firstRun(core: Core, { at, cron }: Input): number {
  const { timezone } = core.config();
  const now = core.clock.now();
  if (!at === !cron) throw new Error("Give either `at` or `cron`.");
  const iso = ISO_TIME.exec(at?.trim() ?? "");
  if (at && !iso) throw new Error("Write `at` as an ISO time, such as 2027-03-01T08:00.");
  if (cron && cron.trim().split(/\s+/).length !== 5)
    throw new Error("A cron line has five fields, such as: 0 8 * * 1-5");
  const local = iso && `${iso[1]}T${iso[2]}${iso[3] ?? ":00"}`;
  const time = iso?.[4] ? Date.parse(local + iso[4]) : nextRun(local ?? cron ?? "", timezone, now);
  if (time && time > now) return time;
  throw new Error(
    `That is no time in the future. It is now ${localStamp(now, timezone)} (${timezone}).`,
  );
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
      at: firstRun(core, input),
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
      const timer = scheduled.find(({ id }) => id === input.id?.toUpperCase());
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

export const schedule: Feature = {
  tools: [scheduleTool],
  commands: [
    {
      name: "jobs",
      description: "List running and scheduled jobs",
      async run(core, { route }) {
        const scope = scopeOf(route);
        const running = await core.store.find("conversations", { scope, state: "running" });
        const isPrivate = route.place.chatType === "direct";
        const routines =
          isPrivate && mayDecide(core.config(), route.person)
            ? await core.store.find("timers", { kind: "routine" }, { by: "at" })
            : [];
        const lines = [
          ...running.map(
            (job) => `Running for ${duration(core.clock.now() - job.at)}: ${titleOf(job)}`,
          ),
          ...(await scheduledIn(core, scope)).map((timer) => describe(core, timer)),
          ...routines.map(({ id, at }) => `${id}: next ${localStamp(at, core.config().timezone)}`),
        ];
        return {
          say: lines.join("\n") || "No jobs. Start one with /bg, or ask me for a reminder.",
        };
      },
    },
  ],
  timers: {
    async schedule(core, timer) {
      const { prompt, cron, route } = timer.data;
      const { identity = "", name } = route.person;
      // A person who has been shut out since takes their jobs with them.
      const person = await identify(core, route, { id: splitIdentity(identity)[1], name });
      if (!person) return [];
      const started = await startJob(core, {
        name: prompt,
        prompt,
        route: { ...route, person },
        requested: !cron,
        dueAt: timer.at,
      });
      const at = cron && nextRun(cron, core.config().timezone, core.clock.now());
      return at ? [...started, put("timers", { ...timer, at })] : started;
    },
  },
};
