import fc from "fast-check";
import { expect, test } from "vitest";
import { createLog } from "../src/log.ts";

const SECRET = '123:a/b+c "d"';

function logTo(options = {}) {
  const lines = [];
  const destination = { write: (line) => lines.push(line) };
  const log = createLog({
    level: "info",
    format: "json",
    secrets: [SECRET],
    destination,
    ...options,
  });
  return { log, lines, last: () => JSON.parse(lines.at(-1)) };
}

test("an entry is one line of JSON, and lower levels are dropped", () => {
  const { log, lines, last } = logTo();
  log.debug({}, "Hidden");
  log.warn({ chat: "7", level: 3 }, "100%s sure");
  expect(lines).toHaveLength(1);
  expect(last()).toEqual({
    level: "warn",
    time: expect.any(String),
    chat: "7",
    _level: 3,
    msg: "100%s sure",
  });
});

test("a secret is removed as it is, URL-encoded and JSON-escaped, wherever it stands", () => {
  const secrets = fc.string({ unit: "grapheme", minLength: 1 }).map((tail) => `QZQZQZ${tail}`);
  const property = fc.property(secrets, (secret) => {
    const { log, lines } = logTo({ level: "debug", secrets: [secret] });
    const text = [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ secret }),
      JSON.stringify(secret),
    ].join();
    const error = new Error("Outer", { cause: new Error(text, { cause: { text } }) });
    log.error({ error, deep: [new Map([[text, new Set([text])]])] }, text);
    expect(lines[0]).toContain("[redacted]");
    expect(lines[0]).not.toContain("QZQZQZ");
  });
  fc.assert(property, { seed: 1 });
});

test("credentials in an address are removed, though nobody declared them", () => {
  const { log } = logTo();
  expect(log.redact("at https://ann:p@ss@host/a@b")).toBe("at https://[redacted]@host/a@b");
});

test("secrets can be added later, and a short one harms neither words nor the JSON", () => {
  const { log, last } = logTo();
  log.addSecrets(["", "20", "later-secret"]);
  log.info({ count: 20 }, "20 later-secret 2026");
  expect(last()).toMatchObject({ count: 20, msg: "[redacted] [redacted] 2026" });
});

test("an error is its chain of messages, with a stack only at debug level", () => {
  const cause = new AggregateError([new Error("connect ECONNREFUSED")]);
  const error = new Error("Could not send", { cause: new TypeError("fetch failed", { cause }) });
  const [quiet, verbose] = [logTo(), logTo({ level: "debug" })];
  for (const { log } of [quiet, verbose]) log.error({ error }, "Failed");
  expect(quiet.last().error).toBe("Could not send: fetch failed: connect ECONNREFUSED");
  expect(quiet.last().stack).toBeUndefined();
  expect(verbose.last().stack).toMatch(/log\.test\.ts.*Caused by: TypeError/s);
});

test("cycles, big integers, bytes and getters that throw are all logged", () => {
  const { log, last } = logTo();
  const error = new Error("Loop");
  error.cause = error;
  const loop = { id: 1n, bytes: Buffer.from(SECRET) };
  loop.self = loop;
  log.info({ error, loop }, "Odd");
  expect(last()).toMatchObject({
    error: "Loop",
    loop: { id: "1", bytes: "[13 bytes]", self: "[circular]" },
  });
  log.info(
    Object.defineProperty({}, "bad", { enumerable: true, get: () => JSON.parse("{") }),
    "Still here",
  );
  expect(last().msg).toBe("Still here");
});

test("in the pretty format, a person's text cannot start a line or steer the terminal", () => {
  const { log, lines } = logTo({ format: "pretty" });
  log.info({ chat: "7", name: "A B" }, `Hi\n\u001b[2J ${SECRET}`);
  expect(lines[0].slice("00:00:00 ".length)).toBe(
    'INFO  Hi\\n\\u001b[2J [redacted] chat=7 name="A B"\n',
  );
});
