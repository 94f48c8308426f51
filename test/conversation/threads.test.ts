/** Chats in which every answer opens a thread, so that no message reaches the chat's own conversation. */
import { describe, expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { lastTurn } from "../tools/support.ts";

describe.each([
  ["slack", {}],
  ["discord", { autoThread: true }],
])("on %s with %j, a mention's new thread", (app, rules) => {
  const start = () => startWorld({ apps: [app], config: { channels: { [app]: rules } } });

  test("sees the talk before it, each time", async () => {
    const world = await start();
    const chat = world.group(app);
    await chat.as(2).say("the launch is on Friday", { mention: false });
    for (const question of ["summarise", "when is it"]) {
      await chat.ask(question);
      expect(lastTurn(world).text).toContain("Friday");
    }
  });

  test("uses the model that was chosen for the chat", async () => {
    const world = await start();
    const chat = world.group(app);
    await chat.ask("!model claude-haiku-5-5", "now uses");
    await chat.ask("hello");
    expect(lastTurn(world).body.model).toBe("claude-haiku-5-5");
  });

  test("is told, once, what a job said in the chat", async () => {
    const world = await start();
    const chat = world.group(app);
    world.model.script("The result is a pelican");
    const command = app === "slack" ? ["bg look"] : ["bg", "look"];
    await world.apps[app].command(chat.place, chat.from, ...command);
    await chat.next("pelican");
    await chat.ask("what did you just tell me?");
    expect(lastTurn(world).text).toContain("pelican");
    await chat.ask("another matter");
    expect(lastTurn(world).text).not.toContain("pelican");
  });
});

test("on Slack, !switch at the top of a channel goes on in the thread of its answer", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const chat = world.group("slack");
  const first = await chat.ask("remember the pelican");
  await chat.at(first.place).ask("!rename Birds", "Renamed");
  const switched = await chat.ask("!switch Birds", "Now in");
  await chat.at(switched.place).ask("which bird?");
  expect(lastTurn(world).text).toContain("pelican");
});
