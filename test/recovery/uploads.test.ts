import { expect, test } from "vitest";
import type { Chat } from "../support/chat.ts";
import { gate, startWorld } from "../support/setup.ts";
import type { World } from "../support/world.ts";

async function askForFile(world: World, chat: Chat): Promise<Chat> {
  const input = { name: "Q3 plan.csv", text: "a,b" };
  world.model.script({ calls: [{ name: "send_file", input }] });
  await chat.say("the plan, please");
  return chat;
}

async function expectOneCopy(chat: Chat): Promise<void> {
  await chat.next("You said");
  const shown = chat.messages().map(({ files, text }) => files?.[0]?.name ?? text);
  expect(shown).toEqual(["Q3 plan.csv", expect.stringContaining("You said")]);
}

test("a kill during an upload leaves one copy on Discord, whether or not it arrived", async () => {
  const world = await startWorld({ apps: ["discord"] });
  const { discord } = world.apps;
  for (const arrives of [false, true]) {
    discord.stallUploads();
    const chat = await askForFile(world, world.group("discord"));
    await discord.until(() => discord.stalledUploads() === 1);
    // A frozen gateway cannot read Discord's answer.
    world.child?.process.kill("SIGSTOP");
    if (arrives) discord.stallUploads(false);
    await world.stop("SIGKILL");
    await discord.until(() => discord.stalledUploads() === 0);
    expect(chat.messages()).toHaveLength(Number(arrives));
    discord.stallUploads(false);
    await world.start();
    await expectOneCopy(chat);
  }
});

test("a kill while Slack scans a file leaves one copy", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  const called = (name: string) =>
    slack.until(() => slack.calls.some(({ method }) => method === name));
  slack.holdScans();
  const chat = await askForFile(world, world.group("slack"));
  await called("files.info");
  await world.killAndStart();
  await called("files.list");
  slack.holdScans(false);
  await expectOneCopy(chat);
});

test("after a kill, an earlier file of the same name and size does not pass for a lost one", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  const chat = world.direct("slack");
  const { hold, release } = gate();
  const send = (text) => ({ calls: [{ name: "send_file", input: { name: "list.txt", text } }] });
  const files = () => chat.messages().flatMap((message) => message.files ?? []);
  world.model.script(send("one"), { ...send("two"), hold });
  await chat.say("two lists, please");
  await slack.until(() => files().length === 1);
  slack.stallUploads();
  release();
  await slack.until(() => slack.stalledUploads() === 1);
  await world.stop("SIGKILL");
  await slack.until(() => slack.stalledUploads() === 0);
  slack.stallUploads(false);
  await world.start();
  await chat.next("You said");
  expect(files().map(({ bytes }) => Buffer.from(bytes).toString())).toEqual(["one", "two"]);
});
