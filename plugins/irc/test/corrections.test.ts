import { expect, onTestFinished, test, vi } from "vitest";
import { Corrections } from "../src/corrections.ts";
import { toInbound } from "../src/inbound.ts";
import { Memory } from "../src/memory.ts";

/** Gives a function that writes a line in a channel, and returns the edit that it makes. */
function channel() {
  const [corrections, memory] = [new Corrections(), new Memory()];
  const read = (event) => toInbound(event, "forkline", memory);
  return (message: string, fields = {}) => {
    const event = {
      nick: "sam",
      ident: "sam",
      hostname: "h",
      target: "#a",
      tags: {},
      message,
      ...fields,
    };
    return corrections.take(event, read(event), read);
  };
}

test.each([
  ["forkline: book Friday", "s/Friday/Saturday/", "book Saturday"],
  ["forkline: book Friday", "forkline: s/Friday/Saturday/", "book Saturday"],
  ["forkline: a a a", "s/a/b/", "b a a"],
  ["forkline: a line, a line", "s/line/dot/g", "a dot, a dot"],
  ["forkline: is 1.5 (or 125) $5?", "s/.5 (/$& (/", "is 1$& (or 125) $5?"],
  ["forkline: very very good", "s/very //", "very good"],
  ["frokline: hello", "s/frok/fork/", "hello"],
])("after %j, %j is an edit", (line, correction, text) => {
  const write = channel();
  write(line);
  expect(write(correction)?.message).toMatchObject({ text, mentioned: true });
});

test.each([
  ["has no closing slash", "book Friday", "s/Friday/Saturday", {}],
  ["has more words", "book Friday", "what does s/Friday/Saturday/ do", {}],
  ["matches only as a pattern", "book Friday", "s/F.*/Saturday/", {}],
  ["follows a command", "!model big", "s/big/small/", {}],
  ["is another person's", "book Friday", "s/Friday/Saturday/", { nick: "kim" }],
  ["is from a nick's new holder", "book Friday", "s/Friday/Saturday/", { hostname: "other" }],
  ["is in another channel", "book Friday", "s/Friday/Saturday/", { target: "#b" }],
])("a substitution that %s is an ordinary message", (_, line, correction, fields) => {
  const write = channel();
  write(line);
  expect(write(correction, fields)).toBeUndefined();
});

test("corrections build on each other, in order, for ten minutes", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const write = channel();
  write("one two");
  const [first, second] = [write("s/one/1/"), write("s/two/2/")];
  expect(second.message).toMatchObject({ id: first.message.id, text: "1 2" });
  expect(second.editedAt).toBeGreaterThan(first.editedAt);
  vi.advanceTimersByTime(11 * 60_000);
  expect(write("s/1/one/")).toBeUndefined();
});
