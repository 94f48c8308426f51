/** Learns from a person's choices whether they want to be asked about a change of subject. */
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { put } from "../../ports/changes.ts";
import { DAY } from "../../support/time.ts";

interface SplitChoice {
  at: number;
  yes: boolean;
}

declare module "../../records/people.ts" {
  interface Profile {
    splitAnswers?: SplitChoice[];
  }
}

const MOST_KEPT = 20;
const FEWEST_TO_LEARN_FROM = 8;
/** A choice that is made this rarely is no longer asked about. */
const RARE_SHARE = 0.05;

async function recentChoices(ctx: Context, personId: string): Promise<SplitChoice[]> {
  const choices = (await ctx.store.get("profiles", personId))?.splitAnswers ?? [];
  return choices.filter(({ at }) => at > ctx.now() - 90 * DAY);
}

export async function preferenceOf(
  ctx: Context,
  personId: string,
): Promise<"ask" | "move" | "stay"> {
  const choices = await recentChoices(ctx, personId);
  if (choices.length < FEWEST_TO_LEARN_FROM) return "ask";
  const moves = choices.filter(({ yes }) => yes).length;
  if (choices.length - moves <= RARE_SHARE * choices.length) return "move";
  return moves <= RARE_SHARE * choices.length ? "stay" : "ask";
}

export async function recordChoice(ctx: Context, personId: string, yes: boolean): Promise<Change> {
  const choices = [...(await recentChoices(ctx, personId)), { at: ctx.now(), yes }];
  return put("profiles", { id: personId, splitAnswers: choices.slice(-MOST_KEPT) });
}
