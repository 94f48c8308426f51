/** Background forks: `/bg`, pings, and what is said and left behind when a job ends. */
import { titleOf } from "../conversations/create.ts";
import { type BuiltInTool, type Command, type Feature, toolError } from "../feature.ts";
import { leadFrom } from "../forks/lead.ts";
import { leaveUpdate } from "../forks/updates.ts";
import type { Change } from "../ports/store.ts";
import { scopeOf } from "../records/route.ts";
import { oneLine } from "../support/words.ts";
import { readTags } from "../text/tags.ts";
import { jobsCommand } from "./list.ts";
import { spendPing } from "./ping-budget.ts";
import { pressOnPing, speak } from "./speak.ts";
import { startJob } from "./start.ts";

const MOST_RUNNING = 10;

const pingUser: BuiltInTool<{ message: string; critical?: boolean; buttons?: string[] }> = {
  name: "ping_user",
  description:
    "In a background job: send the person a message now. Pings are rationed; `critical` is for what cannot wait. `buttons` are short answers to choose from.",
  inputSchema: {
    type: "object",
    properties: {
      message: { type: "string" },
      critical: { type: "boolean" },
      buttons: { type: "array", items: { type: "string" }, maxItems: 4 },
    },
    required: ["message"],
  },
  async run(core, { message, critical = false, buttons = [] }, run) {
    const { job } = run.history.conversation;
    if (!job) return toolError("Only background jobs ping. Here, just write your answer.");
    const { text } = readTags(message);
    if (!text.trim()) return toolError("The message is empty.");
    const spent = job.requested ? [] : await spendPing(core, run.turn.route.person, critical);
    if (typeof spent === "string")
      return toolError(`${spent} Use report_updates for what can wait.`);
    const labels = [...new Set(buttons.map((label) => oneLine(label, 39)).filter(Boolean))];
    const said = await speak(core, run, `ping ${job.pinged.length}`, { markdown: text }, labels);
    return {
      text: "Sent.",
      changes: [
        ...spent,
        ...said,
        run.history.set({ job: { ...job, pinged: [...job.pinged, text] } }),
      ],
    };
  },
};

const bgCommand: Command = {
  name: "bg",
  argument: "<task>",
  description: "Do a task in the background",
  async run(core, { route, material, root }, prompt) {
    if (!prompt) return { say: "Give the task too, as in: /bg compare three routes to Rome" };
    const where = { scope: scopeOf(route), state: "running" } as const;
    if ((await core.store.find("conversations", where)).length >= MOST_RUNNING) {
      return { say: `${MOST_RUNNING} jobs are running already. Wait for one to end.` };
    }
    return {
      changes: await startJob(core, {
        name: prompt,
        prompt,
        route,
        requested: true,
        material: await material?.(),
        underFork: (await leadFrom(core, root)) !== undefined,
      }),
      say: "Started in the background. Reply to its message to carry on from there.",
    };
  },
};

export const background: Feature = {
  tools: [pingUser],
  answers: { ping: pressOnPing },
  commands: [bgCommand, jobsCommand],
  async endOfTurn(core, run, { text, problem }) {
    const { conversation } = run.history;
    const { job } = conversation;
    if (!job) return [];
    const changes: Change[] = [run.history.set({ state: problem ? "failed" : "done" })];
    const delivered = [...job.pinged];
    if (text.trim() && !job.quiet && delivered.length === 0) {
      changes.push(...(await speak(core, run, "result", { markdown: text })));
      delivered.push(text);
    }
    // A report stands for what the job delivered, but not for a failure that came after it.
    const unreported = job.reported ? [] : [...delivered];
    if (problem || (job.requested && delivered.length === 0)) {
      const outcome = problem ? `did not finish. ${problem}` : "ended with nothing to say.";
      const told = `The job “${titleOf(conversation)}” ${outcome}`;
      changes.push(...(await speak(core, run, "outcome", told)));
      if (problem || !job.reported) unreported.push(told);
    }
    if (unreported.length === 0) return changes;
    const note = `You told the person:\n${unreported.join("\n\n")}`;
    const to = { parentId: job.parentId, route: run.turn.route };
    return [...changes, leaveUpdate(core, conversation, to, note)];
  },
};
