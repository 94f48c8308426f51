/** Tokens for each person and day. Each turn's own are on its entries. */
import type { Core } from "../core.ts";
import type { Feature } from "../feature.ts";
import { DEFAULT_DAILY_TOKENS } from "../ports/config.ts";
import { ModelError, type Usage } from "../ports/model.ts";
import { add, type Change } from "../ports/store.ts";
import type { Person } from "../records/route.ts";
import { localDay } from "../support/time.ts";
import { count } from "../support/words.ts";

const today = (core: Core): string => localDay(core.clock.now(), core.config().timezone);

const rowId = (person: Person, day: string): string => `${day} ${person.id}`;

/** Cache reads cost about a tenth, and do not count. */
const counted = ({ input, output, cacheWrite }: Usage): number => input + output + cacheWrite;

const limitFor = (core: Core, person: Person): number | undefined =>
  core.config().limits.dailyTokensPerPerson ?? (person.owner ? undefined : DEFAULT_DAILY_TOKENS);

export function chargeFor(core: Core, person: Person, usage: Usage): Change {
  const day = today(core);
  return add("usage", { id: rowId(person, day), personId: person.id, day, ...usage });
}

export async function checkDailyLimit(core: Core, person: Person): Promise<void> {
  const limit = limitFor(core, person);
  if (limit === undefined) return;
  const used = await core.store.get("usage", rowId(person, today(core)));
  if ((used ? counted(used) : 0) < limit) return;
  throw new ModelError(
    "rejected",
    `You have reached today's limit of ${count(limit)} tokens (limits.dailyTokensPerPerson). It starts again at midnight.`,
  );
}

function summary(days: Usage[]): string {
  const total = (of: (usage: Usage) => number): string =>
    count(days.reduce((sum, day) => sum + of(day), 0));
  return `${total((u) => u.input + u.cacheWrite)} in, ${total((u) => u.output)} out, ${total((u) => u.cacheRead)} read from the cache`;
}

export const usage: Feature = {
  commands: [
    {
      name: "usage",
      description: "Show the tokens that you have used",
      async run(core, { route: { person } }) {
        const days = await core.store.find(
          "usage",
          { personId: person.id },
          { newestFirst: true, limit: 30 },
        );
        const limit = limitFor(core, person);
        const lines = [
          `Today: ${summary(days.filter(({ day }) => day === today(core)))}.`,
          `Your last 30 days of use: ${summary(days)}.`,
          limit === undefined
            ? "You have no daily limit."
            : `Daily limit: ${count(limit)}, not counting cache reads.`,
        ];
        return { say: lines.join("\n") };
      },
    },
  ],
};
