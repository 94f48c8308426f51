import { expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";
import { call, finish, withModule } from "../tools/support.ts";

test.each(["telegram", "discord"])(
  "on %s a tag for another thread's message leaves the question as the target",
  async (app) => {
    const world = await startWorld({ apps: [app] });
    const top = world.group(app);
    const elsewhere = await top.at(await world.apps[app].thread(top.place)).ask("in a thread");
    world.model.script(`[[reply_to:${elsewhere.id}]] Here`);
    const question = await top.say("at the top");
    expect((await top.next("Here")).replyToId).toBe(question);
  },
);

test("on Slack a progress line that goes away does not move the rest of its turn", async () => {
  const slack = { replyToMode: "off", allowExplicitReplyTagsWhenOff: true };
  const world = await startWorld({
    apps: ["slack"],
    config: withModule({ tools: { approval: { "*": "allow" } }, channels: { slack } }),
  });
  const chat = world.direct("slack");
  const { hold, release } = gate();
  const deltas = ["[[reply_to_current]] Opening ", `${"word ".repeat(1200)}END`];
  world.model.script(call("wait", { until: "go" }), { deltas, hold, holdAfter: 1 });
  await chat.ask("Work", "Working");
  finish(world, "go");
  await chat.next("Opening");
  release();
  expect((await chat.settle()).map(({ place }) => place.threadId)).toEqual([undefined, undefined]);
});

test("in a Slack DM that answers in threads, an answer typed in the DM counts", async () => {
  const config = withModule({
    channels: { slack: { replyToMode: "all" } },
    tools: { approval: { wait: "ask" } },
  });
  const world = await startWorld({ apps: ["slack"], config });
  const chat = world.direct("slack");
  finish(world, "go");
  world.model.script(call("wait", { until: "go" }), "Done");
  await chat.ask("Work", "Run wait");
  await chat.ask("Allow", "Done");
  expect(world.model.requests.filter(({ text }) => /Denied|Allow/.test(text))).toEqual([]);
});

test("a stop in the middle of a tag shows no piece of it", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script({
    deltas: ["Hello [[reply_to_cur", "rent]]"],
    hold: gate().hold,
    holdAfter: 1,
  });
  await chat.ask("Hi", "Hello");
  await chat.ask("/stop", "Stopped");
  expect(chat.messages()[0].revisions).toEqual(["Hello"]);
});

test("an answer whose preview may not be edited is sent anew, as the one reply", async () => {
  const world = await startWorld({ config: { channels: { telegram: { replyToMode: "first" } } } });
  const chat = world.direct("telegram");
  const { hold, release } = gate();
  world.model.script({ deltas: ["Opening ", "THE END"], hold, holdAfter: 1 });
  const question = await chat.say("Hi");
  await chat.next("Opening");
  chat.driver.failNext({ kind: "forbidden" });
  release();
  expect(await chat.next("THE END")).toMatchObject({
    text: "Opening THE END",
    replyToId: question,
  });
});
