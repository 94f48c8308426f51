/** Each person's tokens for a day, and their daily limit. A turn's own tokens are on its entries. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { add } from "../../ports/changes.ts";
import { type Config, DEFAULT_DAILY_TOKENS } from "../../ports/config.ts";
import { ModelError } from "../../ports/model.ts";
import { countedTokens, type Usage } from "../../records/content.ts";
import type { Person } from "../../records/route.ts";
import { formatCount } from "../../support/strings.ts";
import { localDay } from "../../support/time.ts";

export const today = (ctx: Context): string => localDay(ctx.now(), ctx.config().timezone);

const rowId = (person: Person, day: string): string => `${day} ${person.id}`;

export const dailyLimitOf = ({ limits }: Config, person: Person): number | undefined =>
  limits.dailyTokensPerPerson ?? (person.owner ? undefined : DEFAULT_DAILY_TOKENS);

/** `provider` is the key of a named provider, whose share is recorded too. */
export function chargeFor(ctx: Context, person: Person, usage: Usage, provider?: string): Change {
  const day = today(ctx);
  const shares = Object.entries(provider ? usage : {}).map(([count, tokens]) => [
    `${count}@${provider}`,
    tokens,
  ]);
  const row = {
    id: rowId(person, day),
    personId: person.id,
    name: person.identity && person.name,
    day,
    ...usage,
  };
  return add("usage", { ...row, ...Object.fromEntries(shares) });
}

export async function checkDailyLimit(ctx: Context, person: Person): Promise<void> {
  const limit = dailyLimitOf(ctx.config(), person);
  if (limit === undefined) return;
  const used = await ctx.store.get("usage", rowId(person, today(ctx)));
  if ((used ? countedTokens(used) : 0) < limit) return;
  throw new ModelError(
    "over-limit",
    `You have reached today's limit of ${formatCount(limit)} tokens (limits.dailyTokensPerPerson). It starts again at midnight.`,
  );
}
