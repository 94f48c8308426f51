export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Such as "3 minutes". */
export function formatDuration(ms: number): string {
  const units = { day: DAY, hour: HOUR, minute: MINUTE, second: 1000 };
  const [unit, size] = Object.entries(units).find(([, size]) => ms >= size) ?? ["second", 1000];
  const amount = Math.max(0, Math.floor(ms / size));
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

/** Making a formatter costs far more than using one. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** Such as "2026-03-02 08:00". */
function localTime(time: number, timeZone: string): string {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  formats.set(timeZone, format);
  return format.format(time);
}

/** Such as "2026-03-02". */
export const localDay = (time: number, timeZone: string): string =>
  localTime(time, timeZone).slice(0, 10);

/** Such as "Mon 2026-03-02 08:00". */
export function localStamp(time: number, timeZone: string): string {
  const local = localTime(time, timeZone);
  return `${new Date(local.slice(0, 10)).toUTCString().slice(0, 3)} ${local}`;
}
