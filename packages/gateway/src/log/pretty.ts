/** People's text reaches the log, and must not forge a line or steer the terminal. */
const visible = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) =>
    control === "\n" ? "\\n" : `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Turns one of pino's lines into `08:00:01 WARN  The message key=value`. */
export function prettyLine(json: string): string {
  const { time, level, msg, stack, ...fields } = JSON.parse(json) as Record<string, unknown>;
  const pairs = Object.entries(fields).map(([key, value]) => {
    const bare = typeof value === "string" && /^[^\s"=]+$/.test(value);
    return `${key}=${bare ? value : JSON.stringify(value)}`;
  });
  const clock = new Date(String(time)).toTimeString().slice(0, 8);
  const head = [clock, String(level).toUpperCase().padEnd(5), msg, ...pairs].join(" ");
  const trace = typeof stack === "string" ? stack.split("\n").map((line) => `    ${line}`) : [];
  return `${[head, ...trace].map(visible).join("\n")}\n`;
}
