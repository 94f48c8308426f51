/** Forks and the commands that move a home, inside threads. */
import { describe, expect, test } from "vitest";
import { APPS } from "../support/world.ts";
import {
  CARD,
  call,
  finishedJob,
  lastTurn,
  MINUTE,
  saying,
  scene,
  seenFor,
  summariseByMarks,
} from "./support.ts";

const AUTO_THREAD = { channels: { discord: { autoThread: true } } };

/** A job that speaks at the top of a channel, where a typed command would get a thread. */
function jobAtTop({ world, model }, chat) {
  model.script("mark-job");
  const words = chat.app === "slack" ? ["bg look"] : ["bg", "look"];
  return world.apps[chat.app]
    .command(chat.place, chat.from, ...words)
    .then(() => chat.next("mark-job"));
}

const under = (chat, { id }) => chat.at({ ...chat.place, threadId: id });

describe("the thread under a job's message", () => {
  test.each(["direct", "group"])("goes on with what was saved, in a Slack %s", async (kind) => {
    const here = await scene({ apps: ["slack"] });
    const chat = here.world[kind]("slack");
    const thread = under(chat, await jobAtTop(here, chat));
    await thread.ask("mark-fork");
    await thread.ask("!save", "Saved");
    for (const text of ["next", "and again"]) {
      expect(await seenFor(here.world, thread, text)).toMatch(/mark-job.*mark-fork/s);
    }
    expect(saying(chat, CARD)).toEqual([]);
  });

  test("holds a /fork that is opened in it, and leaves the Slack DM as it was", async () => {
    const { world, chat, engine } = await scene({ apps: ["slack"] });
    const thread = under(chat, await finishedJob(world, chat, "mark-job"));
    await engine.idle();
    await thread.ask("!fork", CARD);
    await thread.ask("mark-fork");
    expect(await seenFor(world, chat, "at the top")).not.toContain("mark-fork");
    expect(saying(chat, CARD)).toHaveLength(1);
  });

  test("has its own idle fork discarded, and not the one that is open in the DM", async () => {
    const { world, chat, pass } = await scene({ apps: ["slack"] });
    const thread = under(chat, await finishedJob(world, chat, "mark-job"));
    await thread.ask("mark-fork");
    await pass(11 * MINUTE);
    await chat.ask("!fork Precious", "the fork “Precious”");
    await thread.ask("!discard", "Discarded");
    await chat.ask("!status", "Fork: Precious");
  });

  test("follows a /branch that is made in it", async () => {
    const { world, chat, engine } = await scene({ apps: ["slack"] });
    const thread = under(chat, await finishedJob(world, chat, "mark-job"));
    await engine.idle();
    await thread.ask("!branch Mine", "Branched");
    await thread.ask("mark-branch");
    expect(await seenFor(world, chat, "at the top")).toContain("mark-branch");
  });

  test.each(["after /new", "after /branches", "after /bg"])(
    "reports to the channel's home %s",
    async (when) => {
      const { world, model, engine } = await scene({ apps: ["discord"] });
      summariseByMarks(model);
      const group = world.group("discord");
      const job = await finishedJob(world, group, "Job done");
      await engine.idle();
      const thread = group.at(await world.apps.discord.thread(group.place, job.id));
      if (when === "after /new") await group.ask("!new", "Started");
      else if (when === "after /bg") await finishedJob(world, thread, "Other job done");
      else await thread.ask("!branches", "here");
      await thread.ask("mark-fork");
      await thread.ask("!report", "Reported");
      expect(await seenFor(world, group, "at the top")).toContain("Summary of mark-fork");
    },
  );

  test("takes a label for its ping's button only as its first message", async () => {
    const { world, chat, model, engine } = await scene({ apps: ["slack"] });
    model.script(call("ping_user", { message: "Delete it?", buttons: ["Yes", "No"] }), "Done");
    const thread = under(chat, await chat.ask("!bg watch", "Delete it?"));
    await engine.idle();
    await thread.ask("no", "You said: No");
    await thread.ask("yes", "You said");
    expect(lastTurn(world).lastText).toBe("yes");
  });

  test("opens its idle fork again when the ping's button is pressed", async () => {
    const { world, chat, model, engine, pass } = await scene({ apps: ["slack"] });
    model.script(call("ping_user", { message: "Book?", buttons: ["Yes", "No"] }), "Done");
    const ping = await chat.ask("!bg watch", "Book?");
    await engine.idle();
    await under(chat, ping).ask("mark-fork");
    await pass(11 * MINUTE);
    await chat.press(ping, "Yes");
    await chat.next(/You said: .*Yes/s);
    expect(lastTurn(world).text).toContain("You said: mark-fork");
  });
});

test("a new topic that starts with a reply to a job elsewhere has a conversation of its own", async () => {
  const { world, engine } = await scene();
  const group = world.group("telegram");
  const job = await finishedJob(world, group, "Job done");
  await engine.idle();
  const topic = group.at(await world.apps.telegram.thread(group.place));
  await topic.ask("why", "You said: why", { replyTo: job.id });
  await topic.ask("!discard", "Discarded");
  await topic.ask("mark-topic");
  expect(await seenFor(world, group, "in General")).not.toContain("mark-topic");
});

describe.each(APPS)("in the thread of an idle fork, on %s", (app) => {
  async function idleFork() {
    const { world, pass } = await scene({
      apps: [app],
      config: { channels: { [app]: { replyToMode: "off" } } },
    });
    const group = world.group(app);
    await group.ask("!rename Main", "Renamed");
    const thread = group.at((await group.ask("!fork Side", CARD)).place);
    await thread.ask("mark-fork");
    await pass(11 * MINUTE);
    return { world, group, thread };
  }

  test("/new starts empty", async () => {
    const { world, thread } = await idleFork();
    await thread.ask("!new", "Started a new");
    expect(await seenFor(world, thread, "fresh")).not.toContain("mark-fork");
  });

  test("/rename and /save are about that fork", async () => {
    const { world, group, thread } = await idleFork();
    await thread.ask("call this thread Trains", "Renamed");
    await thread.ask("!status", "Fork: Trains");
    await group.ask("!status", "Conversation: Main");
    await thread.ask("!save", "Saved");
    expect(await seenFor(world, group, "at the top")).toContain("You said: mark-fork");
  });

  test("/branch starts from that fork", async () => {
    const { world, thread } = await idleFork();
    const branch = thread.at((await thread.ask("!branch", "Branched")).place);
    expect(await seenFor(world, branch, "go on")).toContain("You said: mark-fork");
  });

  test("/discard takes its report back", async () => {
    const { world, group, thread } = await idleFork();
    await thread.ask("!discard", "Discarded");
    expect(await seenFor(world, group, "at the top")).not.toContain("Update from");
  });
});

describe.each(["slack", "discord"])("where each mention opens a thread, on %s", (app) => {
  const start = () => scene({ apps: [app], config: app === "discord" ? AUTO_THREAD : {} });

  test("/switch and /back open a thread into that conversation, typed or native", async () => {
    const { world } = await start();
    const group = world.group(app);
    await group.at((await group.ask("mark-bird")).place).ask("!rename Birds", "Renamed");
    const typed = await group.ask("!switch Birds", "Now in");
    await group.ask("!new", "Started");
    await world.apps[app].command(group.place, group.from, "back");
    for (const { place } of [typed, await group.next("Back in “Birds”")]) {
      expect(await seenFor(world, group.at(place), "which")).toContain("mark-bird");
    }
  });

  test("a fork's report waits for its own thread, whoever writes at the top meanwhile", async () => {
    const { world, model } = await start();
    summariseByMarks(model);
    const group = world.group(app);
    const thread = group.at((await group.ask("!fork", CARD)).place);
    await thread.ask("mark-fork");
    await thread.ask("!report", "Reported");
    expect(await seenFor(world, group.as(2), "unrelated")).not.toContain("mark-fork");
    expect(await seenFor(world, thread, "back again")).toContain("Summary of mark-fork");
  });
});

test("with autoThread, replies to a resumed job stay in its fork", async () => {
  const here = await scene({ apps: ["discord"], config: AUTO_THREAD });
  const group = here.world.group("discord");
  const job = await jobAtTop(here, group);
  const answer = await group.ask("first", "You said: first", { replyTo: job.id });
  const seen = await seenFor(here.world, group, "second", { replyTo: answer.id });
  expect(seen).toMatch(/mark-job.*first/s);
  expect(here.world.apps.discord.threads()).toEqual([]);
});
