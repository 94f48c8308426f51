/** Pings: messages that a job sends while it runs. Each person has a budget of them. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { type BuiltInTool, toolError, toolResult } from "../../kernel/tool.ts";
import { expectRow, put } from "../../ports/changes.ts";
import { oneLine } from "../../support/strings.ts";
import { formatDuration, localDay } from "../../support/time.ts";
import { readTags } from "../../text/tags.ts";
import { post } from "./post.ts";

declare module "../../records/people.ts" {
  interface Profile {
    /** The pings that were left at a time, and the critical ones that were sent on a day. */
    pings?: { left: number; at: number; criticalDay: string; critical: number };
  }
}

type Spending = { isAllowed: true; changes: Change[] } | { isAllowed: false; reason: string };

export async function spendPing(
  ctx: Context,
  personId: string,
  isCritical: boolean,
): Promise<Spending> {
  const { pings: rules, timezone } = ctx.config();
  const at = ctx.now();
  const criticalDay = localDay(at, timezone);
  const before = (await ctx.store.get("profiles", personId))?.pings;
  const refilled = before && before.left + Math.max(0, at - before.at) / rules.refillEvery;
  let left = Math.min(rules.capacity, refilled ?? rules.capacity);
  let critical = before?.criticalDay === criticalDay ? before.critical : 0;

  if (isCritical && critical < rules.criticalPerDay) critical += 1;
  else if (left >= 1) left -= 1;
  else {
    const reason = isCritical
      ? `today's ${rules.criticalPerDay} critical pings are used up`
      : `the ping budget is used up, and refills in ${formatDuration((1 - left) * rules.refillEvery)}`;
    return { isAllowed: false, reason };
  }
  const changes = [
    expectRow("profiles", personId, { pings: before }),
    put("profiles", { id: personId, pings: { left, at, criticalDay, critical } }),
  ];
  return { isAllowed: true, changes };
}

export const pingTool: BuiltInTool<{ message: string; critical?: boolean; buttons?: string[] }> = {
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
  async run(ctx, { message, critical = false, buttons = [] }, call) {
    const { conversation } = call.history;
    if (conversation.kind !== "background") {
      return toolError("Only background jobs ping. Here, just write your answer.");
    }
    const { job } = conversation;
    const { text } = readTags(message);
    if (!text.trim()) return toolError("The message is empty.");
    const spent = job.requested
      ? undefined
      : await spendPing(ctx, call.turn.route.person.id, critical);
    if (spent && !spent.isAllowed) {
      return toolError(`Not sent: ${spent.reason}. Use report_updates for what can wait.`);
    }
    const labels = [...new Set(buttons.map((label) => oneLine(label, 39)).filter(Boolean))];
    return toolResult("Sent.", [
      ...(spent?.changes ?? []),
      ...(await post(ctx, call, `ping ${job.pinged.length}`, { markdown: text }, labels)),
      call.history.set({ job: { ...job, pinged: [...job.pinged, text] } }),
    ]);
  },
};
