import { commandHints, hasReplies } from "../../channels/accounts.ts";
import { targetOfMessage } from "../../fork-tracking/resume-target.ts";
import type { Command } from "../../kernel/command.ts";
import { scopeOf } from "../../records/route.ts";
import { newId } from "../../support/ids.ts";
import { startJob } from "./start.ts";

const MOST_RUNNING = 10;

export const bgCommand: Command = {
  name: "bg",
  argument: "<task>",
  description: "Do a task in the background",
  async run(ctx, { route, promptContext, root }, prompt) {
    const bg = commandHints(ctx, route)("bg");
    if (!prompt) return { say: `Give the task too, as in: ${bg} compare three routes to Rome` };
    const running = await ctx.store.count("conversations", {
      scope: scopeOf(route),
      state: "running",
    });
    if (running >= MOST_RUNNING) {
      return { say: `${MOST_RUNNING} jobs are running already. Wait for one to end.` };
    }
    const id = newId();
    const hint = hasReplies(ctx, route) ? " Reply to its message to carry on from there." : "";
    return {
      source: { conversationId: id, unprompted: true },
      changes: await startJob(ctx, {
        id,
        name: prompt,
        prompt,
        route,
        requested: true,
        promptContext: await promptContext?.(),
        underFork: (await targetOfMessage(ctx, root)) !== undefined,
      }),
      say: `Started in the background.${hint}`,
    };
  },
};
