/** People's text reaches the log, and must not forge a line or steer the terminal. */
const escapeControls = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) =>
    control === "\n" ? "\\n" : `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Writes an entry as `08:00:01 WARN  The message key=value`. */
export function prettyLine(entry: Record<string, unknown>): string {
  const { time, level, msg, stack, ...fields } = entry;
  const pairs = Object.entries(fields).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const bare = typeof value === "string" && /^[^\s"=]+$/.test(value);
    return `${key}=${bare ? value : JSON.stringify(value)}`;
  });
  const clock = new Date(String(time)).toTimeString().slice(0, 8);
  const head = [clock, String(level).toUpperCase().padEnd(5), msg, ...pairs].join(" ");
  const trace = typeof stack === "string" ? stack.split("\n").map((line) => `    ${line}`) : [];
  return [head, ...trace].map(escapeControls).join("\n");
}
