/** Tokens by day and by person. */
import {
  allRows,
  type Context,
  countedTokens,
  DAY,
  labelOfPerson,
  localDay,
  type Usage,
} from "@forkline/core";
import { nameOfPerson } from "./names.ts";
import type { UsageView } from "./page-views.ts";

const NONE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function addTo(totals: Map<string, Usage>, key: string, row: Usage): void {
  const { input, output, cacheRead, cacheWrite } = totals.get(key) ?? NONE;
  totals.set(key, {
    input: input + row.input,
    output: output + row.output,
    cacheRead: cacheRead + row.cacheRead,
    cacheWrite: cacheWrite + row.cacheWrite,
  });
}

export async function usageView(ctx: Context, dayCount: number): Promise<UsageView> {
  const { timezone } = ctx.config();
  const today = localDay(ctx.now(), timezone);
  // Counted as calendar days, since a local day need not have 24 hours.
  const days = Array.from({ length: dayCount }, (_, index) =>
    localDay(Date.parse(today) - (dayCount - 1 - index) * DAY, "UTC"),
  );
  const byDay = new Map<string, Usage>();
  const byPerson = new Map<string, Usage>();
  for await (const row of allRows(ctx, "usage")) {
    // A row is first written on its day, so all that follow an older one are older too.
    if (row.day < (days[0] ?? today)) break;
    addTo(byDay, row.day, row);
    addTo(byPerson, row.personId, row);
  }
  const heaviest = [...byPerson]
    .sort(([, a], [, b]) => countedTokens(b) - countedTokens(a))
    .map(async ([id, usage]) => ({
      personId: await labelOfPerson(ctx, id),
      name: await nameOfPerson(ctx, id),
      ...usage,
    }));
  return {
    timezone,
    days: days.map((day) => ({ day, ...(byDay.get(day) ?? NONE) })),
    people: await Promise.all(heaviest),
  };
}
