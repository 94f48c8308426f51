/** Tokens by day and by person. */
import type { Core } from "../core.ts";
import type { Usage } from "../ports/model.ts";
import type { DailyUsage } from "../records/people.ts";
import { DAY, localDay } from "../support/time.ts";
import type { UsageView } from "./views.ts";

const BATCH = 500;
const MOST_PEOPLE = 20;
const NONE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** A row is first written on its day, so reading backwards can stop at the first older one. */
async function* rowsSince({ store }: Core, firstDay: string): AsyncGenerator<DailyUsage> {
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

export async function usageView(core: Core, dayCount: number): Promise<UsageView> {
  const today = localDay(core.clock.now(), core.config().timezone);
  // Counted as calendar days, since a local day need not have 24 hours.
  const days = Array.from({ length: dayCount }, (_, index) =>
    localDay(Date.parse(today) - (dayCount - 1 - index) * DAY, "UTC"),
  );
  const byDay = new Map<string, Usage>();
  const byPerson = new Map<string, Usage>();
  for await (const row of rowsSince(core, days[0] ?? today)) {
    addTo(byDay, row.day, row);
    addTo(byPerson, row.personId, row);
  }
  const weight = ({ input, output, cacheWrite }: Usage): number => input + output + cacheWrite;
  return {
    days: days.map((day) => ({ day, ...(byDay.get(day) ?? NONE) })),
    people: [...byPerson]
      .map(([personId, usage]) => ({ personId, ...usage }))
      .sort((a, b) => weight(b) - weight(a))
      .slice(0, MOST_PEOPLE),
  };
}
