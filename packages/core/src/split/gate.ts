/** Learns from a person's answers whether they want to be asked about a change of subject. */
import type { Core } from "../core.ts";
import { type Change, put } from "../ports/store.ts";
import type { Profile } from "../records/people.ts";
import { DAY } from "../support/time.ts";

const REMEMBERED = 20;
const ENOUGH = 8;
const RARELY = 0.05;

async function recentAnswers(
  core: Core,
  personId: string,
): Promise<NonNullable<Profile["splitAnswers"]>> {
  const answers = (await core.store.get("profiles", personId))?.splitAnswers ?? [];
  return answers.filter(({ at }) => at > core.clock.now() - 90 * DAY);
}

export async function gateFor(core: Core, personId: string): Promise<"ask" | "split" | "stay"> {
  const answers = await recentAnswers(core, personId);
  if (answers.length < ENOUGH) return "ask";
  const yeses = answers.filter(({ yes }) => yes).length;
  if (answers.length - yeses <= RARELY * answers.length) return "split";
  return yeses <= RARELY * answers.length ? "stay" : "ask";
}

export async function recordAnswer(core: Core, personId: string, yes: boolean): Promise<Change> {
  const answers = [...(await recentAnswers(core, personId)), { at: core.clock.now(), yes }];
  return put("profiles", { id: personId, splitAnswers: answers.slice(-REMEMBERED) });
}
