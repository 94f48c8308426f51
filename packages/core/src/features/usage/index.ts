/** `/usage` shows a person their tokens and their daily limit. */
import { dailyLimitOf, today } from "../../agent/model/usage.ts";
import type { Command } from "../../kernel/command.ts";
import type { Feature } from "../../kernel/feature.ts";
import type { Usage } from "../../records/content.ts";
import type { DailyUsage } from "../../records/people.ts";
import { formatCount } from "../../support/strings.ts";

const DAYS_SHOWN = 30;

function describe(days: Usage[]): string {
  const total = (tokensOf: (day: Usage) => number): string =>
    formatCount(days.reduce((sum, day) => sum + tokensOf(day), 0));
  const input = total((day) => day.input + day.cacheWrite);
  return `${input} in, ${total((day) => day.output)} out, ${total((day) => day.cacheRead)} read from the cache`;
}

/** One line for each named provider that has a share in these days. */
function describeProviders(days: DailyUsage[]): string[] {
  const fields = days.flatMap((day) => Object.keys(day));
  const providers = new Set(fields.flatMap((field) => /^input@(.+)/.exec(field)?.[1] ?? []));
  return [...providers].sort().map((provider) => {
    const shares = days.map((day) => ({
      input: day[`input@${provider}`] ?? 0,
      output: day[`output@${provider}`] ?? 0,
      cacheRead: day[`cacheRead@${provider}`] ?? 0,
      cacheWrite: day[`cacheWrite@${provider}`] ?? 0,
    }));
    return `Of that, through ${provider}: ${describe(shares)}.`;
  });
}

const command: Command = {
  name: "usage",
  description: "Show the tokens that you have used",
  async run(ctx, { asked: { person } }) {
    const options = { newestFirst: true, limit: DAYS_SHOWN };
    const days = await ctx.store.find("usage", { personId: person.id }, options);
    const limit = dailyLimitOf(ctx.config(), person);
    const ofToday = days.filter(({ day }) => day === today(ctx));
    const lines = [
      `Today: ${describe(ofToday)}.`,
      ...describeProviders(ofToday),
      `Your last ${DAYS_SHOWN} days of use: ${describe(days)}.`,
      ...describeProviders(days),
      limit === undefined
        ? "You have no daily limit."
        : `Daily limit: ${formatCount(limit)}, not counting cache reads.`,
    ];
    return { say: lines.join("\n") };
  },
};

export const usage: Feature = { name: "usage", commands: [command] };
