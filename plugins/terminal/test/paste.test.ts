import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { openTerminal } from "../src/channel.ts";

test("a paste of several lines is one message, which Enter sends", async () => {
  const input = Object.assign(new PassThrough(), { isTTY: true });
  const output = Object.assign(new PassThrough(), { isTTY: true });
  const stop = new AbortController();
  const texts = [];
  await openTerminal({ input, output, ended: () => stop.abort() }).listen({
    signal: stop.signal,
    connected: () =>
      setImmediate(() => input.end("typed\r\x1b[200~one\r\r/new\rfour\x1b[201~!\rafter\r")),
    message: async ({ text }) => void texts.push(text),
  });
  expect(texts).toEqual(["typed", "one\n\n/new\nfour!", "after"]);
  const written = String(output.read());
  expect(written.indexOf("\x1b[?2004l")).toBeGreaterThan(written.indexOf("\x1b[?2004h"));
});
