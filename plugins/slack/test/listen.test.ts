import { SetupError } from "@forkline/sdk";
import { expect, test } from "vitest";
import { connect, host, open, part, setUp } from "./harness.ts";

function gate() {
  let pass = () => {};
  const passed = new Promise<void>((resolve) => {
    pass = resolve;
  });
  return { pass, passed };
}

test("opening an account calls nothing", async () => {
  const { slack, channel, dm } = await setUp();
  await channel.send(part(dm, "first"));
  expect(slack.calls.map((call) => call.method)).toEqual(["chat.postMessage"]);
});

test("a message is acknowledged only once it is stored", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const [reached, stored] = [gate(), gate()];
  await connect(channel, () => {
    reached.pass();
    return stored.passed;
  });
  const id = await slack.say({ place: dm, from: ann, text: "hi" });
  await reached.passed;
  await channel.send(part(dm, "a round trip, in which an early acknowledgement would arrive"));
  expect(slack.acknowledged(id)).toBe(false);
  stored.pass();
  await slack.until(() => slack.acknowledged(id));
});

test("a message that cannot be stored comes again, with those behind it, in order", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const full = new Error("disk full");
  const first = await connect(channel, async ({ text }) => {
    if (text === "one") throw full;
  });
  await slack.say({ place: dm, from: ann, text: "one" });
  await slack.say({ place: dm, from: ann, text: "two" });
  expect(await first.ended).toBe(full);
  expect(first.messages).toEqual([]);

  const second = await connect(channel);
  await second.heard("two");
  expect(second.order).toEqual(["connected", "one", "two"]);
});

test("a message that waits for a name is not overtaken", async () => {
  const { slack, channel, ann } = await setUp();
  const { order, heard } = await connect(channel);
  const place = slack.group();
  await slack.say({ place, from: ann, text: "known" });
  await heard("known");
  await slack.say({ place, from: slack.user(2), text: "slow" });
  await slack.say({ place, from: ann, text: "quick" });
  await heard("quick");
  expect(order).toEqual(["connected", "known", "slow", "quick"]);
  expect(slack.calls.filter((call) => call.method === "users.info")).toHaveLength(2);
});

test("a lost socket ends listen, and no other is opened", async () => {
  const { slack, channel } = await setUp();
  const { ended } = await connect(channel);
  slack.dropConnections();
  expect(await ended).toMatchObject({ name: "Error", message: expect.stringContaining("lost") });
  expect(slack.totalConnections).toBe(1);
});

test("an idle socket stays open, and Slack's ping counts as a sign of life", async () => {
  const { slack, channel } = await setUp();
  const { ended, nextSignOfLife } = await connect(channel);
  expect(await Promise.race([nextSignOfLife(), ended])).toBe(true);
  expect([slack.connections, slack.totalConnections]).toEqual([1, 1]);
});

test("a refresh replaces the socket, loses nothing, and sets off no catching up", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const { order, heard, stop } = await connect(channel);
  slack.disconnect("warning");
  slack.disconnect("refresh_requested");
  const during = await slack.say({ place: dm, from: ann, text: "during" });
  await slack.until(
    () => slack.totalConnections === 2 && slack.connections === 1 && slack.acknowledged(during),
  );
  await slack.say({ place: dm, from: ann, text: "after" });
  await heard("after");
  expect(order).toEqual(["connected", "during", "after"]);
  expect(await stop()).toBeUndefined();
  await slack.until(() => slack.connections === 0);
});

test("endless refreshes end listen, so that the host backs off", async () => {
  const { slack, channel } = await setUp();
  const { ended } = await connect(channel);
  for (const count of [1, 2, 3, 4]) {
    await slack.until(() => slack.totalConnections === count && slack.connections === 1);
    slack.disconnect("refresh_requested");
  }
  expect(await ended).toMatchObject({ message: expect.stringContaining("keeps asking") });
  expect(slack.totalConnections).toBe(4);
});

test("a refresh that cannot connect ends listen", async () => {
  const { slack, channel } = await setUp();
  const { ended } = await connect(channel);
  slack.failMethod("apps.connections.open", { kind: "server-error" });
  slack.disconnect("refresh_requested");
  expect(await ended).toMatchObject({ kind: "unknown" });
  await slack.until(() => slack.connections === 0);
});

test.each(["auth.test", "apps.connections.open"])(
  "an outage of %s is no SetupError",
  async (method) => {
    const { slack, channel } = await setUp();
    slack.failMethod(method, { kind: "server-error" }, { kind: "refusal", code: "internal_error" });
    expect(await host(channel).ended).toMatchObject({ name: "DeliveryError" });
    expect(await host(channel).ended).toMatchObject({ name: "DeliveryError" });
    await connect(channel);
    expect(slack.calls.filter((call) => call.method === method)).toHaveLength(3);
  },
);

test.each([
  ["botToken", "wrong", /botToken.*invalid_auth.*OAuth & Permissions/],
  ["appToken", "wrong", /appToken.*invalid_auth.*connections:write/],
  ["botToken", "appToken", /botToken is not a bot's token.*xoxb-/],
  ["appToken", "botToken", /appToken.*not_allowed_token_type.*xapp-/],
] as const)("a %s that is the %s one names the fix", async (key, other, fix) => {
  const { slack } = await setUp();
  const token = other === "wrong" ? "xoxb-wrong-secret" : slack.settings[other];
  const error = await host(await open({ ...slack.settings, [key]: token })).ended;
  expect(SetupError.is(error)).toBe(true);
  expect(String(error)).toMatch(fix);
  expect(String(error)).not.toContain(token);
});

test("switching Socket Mode off stops the account", async () => {
  const { slack, channel } = await setUp();
  const { ended } = await connect(channel);
  slack.disconnect("link_disabled");
  expect(String(await ended)).toMatch(/^SetupError: Socket Mode is off/);
});

test.each(["auth.test", "apps.connections.open"])("a stop during %s is clean", async (method) => {
  const { slack, channel } = await setUp();
  const { stop, order } = host(channel);
  await slack.until(() => slack.calls.some((call) => call.method === method));
  expect(await stop()).toBeUndefined();
  expect(order).toEqual([]);
  expect(slack.connections).toBe(0);
});

test("an app_mention is acknowledged only once it is stored, and comes again if it is not", async () => {
  const { slack, channel, ann } = await setUp({ messageEvents: false });
  const full = new Error("disk full");
  const first = await connect(channel, () => Promise.reject(full));
  const id = await slack.say({ place: slack.group(), from: ann, text: "hi", mention: true });
  expect(await Promise.race([first.ended, slack.until(() => slack.acknowledged(id))])).toBe(full);
  const second = await connect(channel);
  await slack.until(() => slack.acknowledged(id));
  expect(second.messages).toMatchObject([{ id, text: "hi" }]);
});
