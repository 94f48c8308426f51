/** When a job is due. */
import { Cron } from "croner";
import { localStamp } from "../../support/time.ts";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;

/** The first time after `after` that a cron line or a local ISO time names. Throws if it is neither. */
export const nextRun = (pattern: string, timezone: string, after: number): number | undefined =>
  new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime();

function readTime(at: string, timezone: string, now: number): number | undefined {
  const [, day, time, seconds = ":00", offset] = ISO_TIME.exec(at) ?? [];
  const local = `${day}T${time}${seconds}`;
  // A date rolls 30 February over into March, so it is compared with what was written.
  if (!day || !new Date(`${local}Z`).toJSON()?.startsWith(day)) {
    throw new Error("Write `at` as an ISO time that exists, such as 2027-03-01T08:00.");
  }
  return offset ? Date.parse(local + offset) : nextRun(local, timezone, now);
}

function readCron(cron: string, timezone: string, now: number): number | undefined {
  if (cron.split(/\s+/).length === 5) return nextRun(cron, timezone, now);
  throw new Error("A cron line has five fields, such as: 0 8 * * 1-5");
}

/** For a time or a line that the model wrote. Throws with a message that it can act on. */
export function firstRun(
  when: { at?: string; cron?: string },
  timezone: string,
  now: number,
): number {
  const { at = "", cron = "" } = when;
  if ((at && cron) || (!at && !cron)) throw new Error("Give either `at` or `cron`.");
  const time = at ? readTime(at.trim(), timezone, now) : readCron(cron.trim(), timezone, now);
  if (time && time > now) return time;
  throw new Error(
    `That is no time in the future. It is now ${localStamp(now, timezone)} (${timezone}).`,
  );
}

/** Whether a repeating timer would pass over a due time, as after the clock has been set back. */
export const isSetTooLate = (at: number, cron: string, timezone: string, now: number): boolean =>
  at > (nextRun(cron, timezone, now) ?? at);
