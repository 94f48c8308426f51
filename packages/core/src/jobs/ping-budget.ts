import type { Core } from "../core.ts";
import { type Change, expect, put } from "../ports/store.ts";
import type { Person } from "../records/route.ts";
import { duration, localDay } from "../support/time.ts";

/** Takes a ping from the person's bucket. Gives the changes for that, or the reason why not. */
export async function spendPing(
  core: Core,
  person: Person,
  isCritical: boolean,
): Promise<Change[] | string> {
  const { pings: rules, timezone } = core.config();
  const at = core.clock.now();
  const criticalDay = localDay(at, timezone);
  const before = (await core.store.get("profiles", person.id))?.pings;
  let left = before
    ? Math.min(rules.capacity, before.left + (at - before.at) / rules.refillEvery)
    : rules.capacity;
  let critical = before?.criticalDay === criticalDay ? before.critical : 0;

  if (isCritical && critical < rules.criticalPerDay) critical += 1;
  else if (left >= 1) left -= 1;
  else if (isCritical)
    return `Not sent: today's ${rules.criticalPerDay} critical pings are used up.`;
  else
    return `Not sent: the ping budget is used up, and refills in ${duration((1 - left) * rules.refillEvery)}.`;

  const pings = { left, at, criticalDay, critical };
  return [
    expect("profiles", person.id, { pings: before }),
    put("profiles", { id: person.id, pings }),
  ];
}
