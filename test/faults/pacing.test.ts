/** Limits that a platform puts on writes. */
import { expect, test } from "vitest";
import { paragraph, startWithLimits } from "../recovery/support.ts";
import { gate, openWorld, startWorld } from "../support/setup.ts";

test("a pause on Slack's edits holds back no new message", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  const chat = world.direct("slack");
  const { hold, release } = gate();
  world.model.script({ deltas: ["The start", " and the end"], hold, holdAfter: 1 });
  const preview = await chat.ask("go", "The start");
  slack.failNext({ kind: "rate-limit", retryAfterMs: 3_600_000 });
  release();
  await slack.until(() => slack.calls.some(({ method }) => method === "chat.update"));
  await chat.ask("!status", "Now: ");
  expect(chat.messages().find(({ id }) => id === preview.id).text).not.toContain("the end");
});

test("plain text that overflows its part is sent once, whatever fails on the way, and can be replied to", async () => {
  const world = await openWorld({ config: { channels: { telegram: { streaming: false } } } });
  await startWithLimits(world, { textLength: 60 });
  const { telegram } = world.apps;
  const chat = world.direct("telegram");
  const address = `https://example.org/${paragraph("").slice(0, 90).replaceAll(" ", "-")}`;
  telegram.answerNext("sendMessage", ({ json }) =>
    json(400, { ok: false, error_code: 400, description: "Bad Request: can't parse entities" }),
  );
  const second = telegram.until(() => chat.messages().length === 1);
  void second.then(() => telegram.failNext({ kind: "rate-limit", retryAfterMs: 10 }));
  world.model.script(`See [the page](${address}) for more.`, "Done");
  const last = await chat.ask("go", "for more.");
  const texts = chat.messages().map(({ text }) => text);
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.join("").replaceAll(" ", "")).toBe(`Seethepage(${address})formore.`);
  await chat.ask("!branch", "Branched", { replyTo: last.id });
});
