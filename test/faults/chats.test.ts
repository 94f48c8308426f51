/** Slow and lost calls to a platform, and chats that change, through the built command. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CARD, call, inAnHour, lastTurn, results, seenFor, turns } from "../forks/support.ts";
import { NEVER } from "../recovery/support.ts";
import { gate } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { file } from "../tools/files.ts";
import { directFromNow, shareWorld } from "../tools/support.ts";

let world: World;
const webhook = { secret: "a-long-hook-secret", prompt: "mark-hook" };
shareWorld({ apps: APPS, config: { http: { port: 0 } } }, (opened) => {
  world = opened;
});

const storedBytes = () =>
  readdirSync(world.dataDir)
    .filter((name) => name.startsWith("forkline.db"))
    .map((name) => readFileSync(join(world.dataDir, name), "latin1"))
    .join();

test.each(APPS)(
  "on %s a stalled download holds up only its sender's later messages",
  async (app) => {
    const sam = world.group(app);
    const kim = sam.as(2);
    const from = turns(world).length;
    world.model.script({ deltas: ["Going on"], hold: NEVER, holdAfter: 1 });
    await sam.ask("a long one", "Going on");
    world.apps[app].stallDownloads();
    try {
      await sam.say("with a file", { files: [file("list.txt", "text/plain", "mark-content")] });
      await sam.say("after the file");
      await sam.ask("!stop", "Stopped");
      await kim.ask("from Kim", "You said: from Kim");
      expect(lastTurn(world).text).not.toContain("after the file");
    } finally {
      world.apps[app].stallDownloads(false);
    }
    await sam.next("You said: after the file");
    const prompts = turns(world).map(({ text }) => text);
    expect(prompts.slice(from).join()).toMatch(/mark-content.*with a file.*after the file/s);
  },
);

/** Runs `steps` while one Telegram download is stalled. `send` is to cause that download. */
async function duringDownload(send, steps) {
  const { telegram } = world.apps;
  telegram.stallNextDownload();
  await send();
  await telegram.until(() => telegram.stalledDownloads() > 0);
  try {
    await steps();
  } finally {
    telegram.resumeDownloads();
  }
}

const text = (name) => file(`${name}.txt`, "text/plain", `mark-${name}`);

test("an album keeps all of its files when someone else writes between them", async () => {
  const sam = world.group("telegram");
  await duringDownload(
    () => sam.say("three files", { files: ["one", "two", "three"].map(text) }),
    () => sam.as(2).ask("in between"),
  );
  await world.model.until(() => /mark-one.*mark-two.*mark-three/s.test(lastTurn(world).text));
});

test("an album whose later file stalls holds up nobody else", async () => {
  const { telegram } = world.apps;
  const sam = world.group("telegram");
  const seen = telegram.calls.length;
  const lookUps = () => telegram.calls.slice(seen).filter(({ method }) => method === "getFile");
  await duringDownload(
    () => sam.say("two files", { files: ["one", "two"].map(text) }),
    async () => {
      telegram.resumeDownloads();
      telegram.stallNextDownload();
      await telegram.until(() => lookUps().length === 2 && telegram.stalledDownloads() > 0);
      await sam.as(2).ask("from Kim", "You said: from Kim");
    },
  );
  await world.model.until(() => lastTurn(world).text.includes("mark-two"));
  await sam.settle();
});

test("/stop drops the sender's own message that is still downloading", async () => {
  const sam = world.group("telegram");
  await duringDownload(
    () => sam.say("never mind", { files: [text("dropped")] }),
    () => sam.ask("!stop", "Stopped."),
  );
  expect(await seenFor(world, sam, "next")).not.toContain("mark-dropped");
});

test("a press of Discard waits for the presser's own download", async () => {
  const sam = world.chat("telegram", world.apps.telegram.group("basic"));
  const card = await sam.ask("!fork", CARD);
  await duringDownload(
    () => sam.say("in the fork", { files: [text("aside")] }),
    async () => {
      await sam.press(card, "Discard");
      await sam.as(2).ask("!status", "Fork: ");
    },
  );
  await sam.next("Discarded");
  expect(await seenFor(world, sam, "at home")).not.toContain("mark-aside");
});

test("a download and a job that are under way follow their group to its new id", async () => {
  const { telegram } = world.apps;
  const old = world.chat("telegram", telegram.group("basic"));
  const { hold, release } = gate();
  await old.ask("mark-earlier");
  world.model.script({ text: "The job's result", hold });
  await old.ask("!bg a task", "Started");
  await world.model.until(() => lastTurn(world).lastText === "a task");
  let moved = old;
  await duringDownload(
    () => old.say("with a file", { files: [text("moving")] }),
    async () => {
      moved = old.at(telegram.migrate(old.place));
      await moved.as(2).ask("!status", "Now: ");
    },
  );
  await moved.next("You said: with a file");
  expect(lastTurn(world).text).toMatch(/mark-earlier.*mark-moving/s);
  release();
  await moved.ask("and then?", CARD, { replyTo: (await moved.next("The job's result")).id });
  await moved.next("You said: ");
});

test("a lost response to opening a topic opens no second one", async () => {
  const { telegram } = world.apps;
  const forum = world.group("telegram");
  telegram.failNextCall("createForumTopic", { kind: "reset-after" });
  await forum.ask("!branch Trip", "Branched");
  expect(telegram.topics(forum.place)).toHaveLength(1);
});

test("a 429 holds back the typing sign too", async () => {
  const { telegram } = world.apps;
  const chat = world.group("telegram");
  const typing = () =>
    telegram.calls.filter(
      ({ method, params }) =>
        method === "sendChatAction" && String(params.chat_id) === chat.place.chatId,
    );
  const limited = telegram.rateLimited.length;
  telegram.rateLimitChat(chat.place, 2000);
  await chat.say("!help");
  await telegram.until(() => telegram.rateLimited.length > limited);
  // The answer is held until the pause is over, so the turn would show typing all through it.
  world.model.script({ text: "At last", hold: chat.next("/branches") });
  await chat.ask("slow one", "At last");
  expect(typing()).toEqual([]);
});

test("on Slack every hint names a command that reaches the bot", async () => {
  const chat = directFromNow(world, "slack");
  const said = [];
  for (const [command, answer] of [
    ["!help", "List the commands"],
    ["!start", "Hello"],
    ["!rename", "Give the new name"],
    ["!branch", "Branched"],
    ["!new", "Started"],
    ["!switch", "Give a name"],
    ["!bg", "Give the task"],
    ["!jobs", "No jobs"],
    ["!save", "No fork is open"],
  ]) {
    said.push(chat.read(await chat.ask(command, answer)));
  }
  await chat.ask("!fork", CARD);
  said.push(chat.read(await chat.ask("!new", "Leave it first")));
  await chat.ask("!discard", "Discarded");
  expect(said.filter((text) => /(^|\s)\/\w/.test(text) || !/(^|\s)!\w/.test(text))).toEqual([]);
});

test("/start gives a welcome, and does not reach the model", async () => {
  const before = world.model.requests.filter(({ purpose }) => purpose === "turn").length;
  const welcome = await directFromNow(world, "telegram").ask("/start", /./);
  expect(welcome.text).toMatch(/^Hello, I am Forkline\..*\/help/);
  expect(world.model.requests.filter(({ purpose }) => purpose === "turn")).toHaveLength(before);
});

test.each(["Name this thread pool class", "!start the pasta timer"])(
  "%j is a prompt, and no command",
  async (prompt) => {
    expect((await directFromNow(world, "telegram").ask(prompt, /./)).text).toBe(
      `You said: ${prompt}`,
    );
  },
);

test.each(APPS)(
  "a stranger's words on %s are never written to the database's files",
  async (app) => {
    const stranger = world.direct(app, 5);
    await stranger.ask(`mark-stranger-${app}`, "pairing code");
    await directFromNow(world, app).ask(`mark-known-${app}`);
    expect(storedBytes()).toContain(`mark-known-${app}`);
    expect(storedBytes().includes(`mark-stranger-${app}`)).toBe(false);
  },
);

test("a file that comes with a message refused for a full queue is not kept", async () => {
  const chat = world.group("telegram");
  await world.reconfigure({ limits: { queueLength: 1 } });
  world.model.script({ deltas: ["Busy"], hold: NEVER, holdAfter: 1 });
  await chat.ask("first", "Busy");
  await chat.as(2).say("second");
  const files = [file("late.txt", "text/plain", "mark-refused-file")];
  await chat.as(2).ask("third", "already waiting", { files });
  await chat.ask("!stop", "Stopped");
  await chat.next("You said: second");
  await world.reconfigure({ limits: { queueLength: undefined } });
  const copy = join(world.dir, "copy.db");
  await world.cli("backup", copy);
  expect(readFileSync(copy, "latin1").includes("mark-refused-file")).toBe(false);
});

describe.each([[["old", "new"]], [["new"]]])(
  "a group that becomes a supergroup, told in %j",
  (told) => {
    test("keeps its settings, history, fork, reminders and jobs", async () => {
      const { telegram } = world.apps;
      const old = world.chat("telegram", telegram.group("basic"));
      const { chatId } = old.place;
      await world.reconfigure({
        channels: { telegram: { chats: { [chatId]: { groupPolicy: "open" } } } },
        webhooks: { moved: { ...webhook, to: `telegram:${chatId}` } },
      });
      world.model.script(
        call("schedule", { action: "add", prompt: "Water", cron: inAnHour() }),
        "Set",
      );
      await old.ask(`mark-history${told.length}`, "Set");
      await old.ask("!threading all", "Reply mode: all");
      await old.ask("!fork Aside", CARD);

      const moved = old.at(telegram.migrate(old.place, told));
      expect(await seenFor(world, moved.as(6), "from a guest")).toContain("mark-history");
      await moved.ask("!status", /Fork: Aside.*Reply mode: all/s);
      await moved.ask("!discard", "Discarded");
      await moved.ask("!jobs", "Water");
      world.model.script(call("search_history", { query: `history${told.length}` }), "Searched");
      await moved.ask("search", "Searched");
      expect(results(world).at(-1).text).toContain("mark-history");

      const { url } = world.logs.findLast(({ msg }) => msg === "Forkline is running");
      const headers = { authorization: `Bearer ${webhook.secret}` };
      await fetch(new URL("/hooks/moved", url), { method: "POST", headers });
      const job = await moved.next("You said: mark-hook");
      await moved.ask("and then?", CARD, { replyTo: job.id });
    });
  },
);

test("first messages in new Discord and Slack chats are answered after a restart, once", async () => {
  await world.stop("SIGKILL");
  const chats = ["discord", "slack"].flatMap((app) => [world.direct(app, 2), world.group(app)]);
  for (const chat of chats) await chat.say("while away");
  await world.start();
  for (const chat of chats) await chat.next("You said: while away");
  await world.killAndStart();
  for (const chat of chats) expect(await chat.settle()).toHaveLength(1);
});
