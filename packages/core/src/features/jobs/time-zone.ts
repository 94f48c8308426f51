/** The zone in which a job's times are read and shown. */
import type { Config } from "../../ports/config.ts";
import type { Route } from "../../records/route.ts";
import { ownValue } from "../../support/objects.ts";
import { didYouMean } from "../../support/spelling.ts";
import { localStamp } from "../../support/time.ts";

/** The job's own zone, else that of the person whom it is for, of the one who asked, or of the config. */
export function zoneOf(
  config: Config,
  { timezone, to, route }: { timezone?: string; to?: string; route?: Route },
): string {
  const ofPerson = (name: string | undefined): string | undefined =>
    ownValue(config.people, name)?.timezone;
  return timezone ?? ofPerson(to) ?? ofPerson(route?.person.listedAs) ?? config.timezone;
}

/** A local time, with its zone once there is more than one that it could be in. */
export function stampIn(config: Config, at: number, zone: string): string {
  const zones = [zone, ...Object.values(config.people).map(({ timezone }) => timezone)];
  const isOnlyZone = zones.every((each) => each === undefined || each === config.timezone);
  return isOnlyZone ? localStamp(at, zone) : `${localStamp(at, zone)} ${zone}`;
}

/** For a zone that the model wrote. Throws with a message that it can act on. */
export function readZone(typed: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: typed.trim() }).resolvedOptions().timeZone;
  } catch {
    const hint = didYouMean(typed, Intl.supportedValuesOf("timeZone"));
    throw new Error(
      `"${typed}" is not a time zone. ${hint ?? "Use a name such as Europe/Lisbon."}`,
    );
  }
}
