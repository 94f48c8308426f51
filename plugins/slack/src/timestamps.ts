/** A message's `ts` is its id and its time: seconds, a dot and six digits. A float would round it. */

const TS = /^(\d+)(?:\.(\d{1,6}))?$/;

export function isTs(value: unknown): value is string {
  return typeof value === "string" && TS.test(value);
}

/** Microseconds since 1970, which a number holds exactly. */
export function toMicros(ts: string): number {
  const [, seconds = "0", fraction = ""] = TS.exec(ts) ?? [];
  return Number(seconds + fraction.padEnd(6, "0"));
}

export function toTs(micros: number): string {
  const digits = String(Math.max(0, Math.floor(micros))).padStart(7, "0");
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
}

/** Makes rising ids for slash commands, which have no `ts` of their own. */
export function createTsClock(): () => string {
  let last = 0;
  return () => {
    last = Math.max(last + 1, Date.now() * 1000 + 500);
    return toTs(last);
  };
}
