/** Tokens by day and by person. */
import {
  type Context,
  countedTokens,
  DAY,
  type DailyUsage,
  labelOfPerson,
  localDay,
  type Usage,
} from "@forkline/core";
import type { UsageView } from "./views.ts";

const BATCH = 500;
const MOST_PEOPLE = 20;
const NONE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** A row is first written on its day, so reading backwards can stop at the first older one. */
async function* rowsSince({ store }: Context, firstDay: string): AsyncGenerator<DailyUsage> {
  let before: string | undefined;
  do {
    const rows = await store.find("usage", {}, { newestFirst: true, limit: BATCH, before });
    const recent = rows.filter(({ day }) => day >= firstDay);
    yield* recent;
    before = recent[BATCH - 1]?.id;
  } while (before);
}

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
  const today = localDay(ctx.now(), ctx.config().timezone);
  // Counted as calendar days, since a local day need not have 24 hours.
  const days = Array.from({ length: dayCount }, (_, index) =>
    localDay(Date.parse(today) - (dayCount - 1 - index) * DAY, "UTC"),
  );
  const byDay = new Map<string, Usage>();
  const byPerson = new Map<string, Usage>();
  for await (const row of rowsSince(ctx, days[0] ?? today)) {
    addTo(byDay, row.day, row);
    addTo(byPerson, row.personId, row);
  }
  const heaviest = [...byPerson]
    .sort(([, a], [, b]) => countedTokens(b) - countedTokens(a))
    .slice(0, MOST_PEOPLE)
    .map(async ([id, usage]) => ({ personId: await labelOfPerson(ctx, id), ...usage }));
  return {
    days: days.map((day) => ({ day, ...(byDay.get(day) ?? NONE) })),
    people: await Promise.all(heaviest),
  };
}
