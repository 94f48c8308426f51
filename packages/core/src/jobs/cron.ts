import { Cron } from "croner";

/** The first time after `after` that a cron line or a local ISO time names. Throws if it is neither. */
export const nextRun = (pattern: string, timezone: string, after: number): number | undefined =>
  new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime();
