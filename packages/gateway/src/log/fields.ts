const DEEPEST = 8;

/** An error and its causes, outermost first. */
function chainOf(error: unknown): unknown[] {
  const chain = new Set([error]);
  for (const link of chain) {
    if (!(link instanceof Error) || chain.size >= DEEPEST) continue;
    if (link.cause !== undefined) chain.add(link.cause);
    if (link instanceof AggregateError) for (const inner of link.errors) chain.add(inner);
  }
  return [...chain];
}

/** `Could not send: fetch failed: connect ECONNREFUSED`, without what a wrapper has repeated. */
function messageChain(error: Error): string {
  let text = "";
  for (const link of chainOf(error)) {
    const message = link instanceof Error ? link.message : textOfCause(link);
    if (!text.includes(message)) text += text ? `: ${message}` : message;
  }
  return text || error.name;
}

function textOfCause(cause: unknown): string {
  if (typeof cause !== "object" || cause === null) return String(cause);
  return JSON.stringify(plainCopy(cause, (text) => text, [], true));
}

export function stackChain(error: Error): string {
  return chainOf(error)
    .flatMap((link) => (link instanceof Error && link.stack ? [link.stack] : []))
    .join("\nCaused by: ");
}

/**
 * A copy that is safe to write as JSON, with every text in it redacted. Secrets are removed here
 * and not from the finished line, where one that looks like a number or a key would break the JSON.
 */
export function plainCopy(
  value: unknown,
  redact: (text: string) => string,
  parents: unknown[] = [],
  insideError = false,
): unknown {
  if (typeof value === "string" || typeof value === "bigint") return redact(String(value));
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Error) return redact(insideError ? value.message : messageChain(value));
  if (value instanceof URL || value instanceof Date) return redact(value.toJSON() ?? "");
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (parents.includes(value)) return "[circular]";
  if (parents.length >= DEEPEST) return "[…]";

  const copy = (inner: unknown): unknown =>
    plainCopy(inner, redact, [...parents, value], insideError);
  if (Array.isArray(value) || value instanceof Set) return [...value].map(copy);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, inner]) => [redact(String(key)), copy(inner)]));
}
