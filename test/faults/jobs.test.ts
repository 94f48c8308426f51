/** Jobs that pile up, and a clock that jumps. */
import { expect, test } from "vitest";
import { call, HOUR, inAnHour, lastTurn, saying, scene, turns } from "../forks/support.ts";
import { gate } from "../support/setup.ts";
import { MB, pdf } from "../tools/files.ts";

const DAY = 24 * HOUR;
const job = (prompt) => ({ prompt, to: "sam", isolated: false, quiet: false });
const summaries = (world) => world.model.requests.filter(({ purpose }) => purpose === "summary");

test.each(["routine", "reminder"])(
  "a repeating %s skips due times while its last run goes on",
  async (kind) => {
    const cron = `${(new Date().getUTCMinutes() + 30) % 60} * * * *`;
    const routines = kind === "routine" ? { slow: { cron, prompt: "Slow", to: "sam" } } : {};
    const { world, chat, model, clock, store } = await scene({
      config: { routines, forks: { backgroundTimeout: "10h" } },
    });
    const { hold, release } = gate();
    const runs = () => turns(world).filter(({ lastText }) => lastText === "Slow");
    model.respondWith(({ lastText }) =>
      lastText === "Slow" ? { text: "Finished", hold } : undefined,
    );
    if (kind === "reminder") {
      model.script(call("schedule", { action: "add", prompt: "Slow", cron }), "Set");
      await chat.ask("every hour", "Set");
    }
    const isSetAgain = async () =>
      (await store.find("timers", {})).every(({ at }) => at > clock.now());
    for (let hour = 1; hour <= 4; hour++) {
      clock.advance(HOUR);
      await expect.poll(isSetAgain).toBe(true);
    }
    await chat.ask("!jobs", "skipped 3 times");
    expect(runs()).toHaveLength(1);
    release();
    await chat.next("Finished");
    clock.advance(HOUR);
    await model.until(() => runs().length >= 2);
  },
);

test("jobs never take all the model calls in flight", async () => {
  const { world, chat, model, engine } = await scene({
    config: { limits: { modelCallsInFlight: 4 } },
  });
  const { hold } = gate();
  model.respondWith(({ lastText }) => (lastText === "Slow" ? { hold } : undefined));
  for (let run = 0; run < 6; run++) await engine.runJob("slow", job("Slow"));
  await model.until(() => turns(world).length >= 3);
  await chat.ask("2+2?", "You said: 2+2?");
  expect(turns(world)).toHaveLength(4);
});

test("hundreds of unread job results leave room for the question", async () => {
  const { world, chat, model, engine } = await scene();
  await chat.ask("hello");
  model.respondWith(({ lastText }) =>
    lastText.startsWith("Run")
      ? call("report_updates", { message: `${lastText} ${"x".repeat(30_000)}` })
      : "",
  );
  await engine.runJob("rare", { ...job("Run once"), quiet: true });
  await engine.idle();
  for (let run = 1; run <= 30; run++)
    await engine.runJob("often", { ...job(`Run ${run}.`), quiet: true });
  await engine.idle();
  model.respondWith(undefined);
  await chat.ask("2+2?", "You said: 2+2?");
  const { text } = lastTurn(world);
  expect(text.length).toBeLessThan(45_000);
  expect(text).toMatch(/left out for room: \d+ \(\d+ from "often"\).*Run once/s);
});

test("a chat past the threshold pays for one summary, however many jobs fork from it", async () => {
  const { world, chat, model, engine } = await scene();
  for (let turn = 1; turn <= 8; turn++) {
    model.script(`answer-${turn} ${"abc ".repeat(800)}`);
    await chat.ask(`question-${turn}`, `answer-${turn}`);
  }
  await engine.idle();
  await world.reconfigure({ compaction: { thresholdTokens: 7000 } });
  await Promise.all([1, 2, 3, 4, 5].map((run) => engine.runJob("brief", job(`Brief ${run}`))));
  await engine.idle();
  await engine.runJob("later", job("A later and rather longer brief"));
  await engine.idle();
  await chat.ask("and now", "You said: and now");
  expect(saying(chat, "rief")).toHaveLength(6);
  expect(lastTurn(world).text).not.toContain("answer-1 abc");
  expect(summaries(world)).toHaveLength(1);
});

test("jobs in a chat with a large file read it only as the bytes in flight allow", async () => {
  const { world, chat, model, engine, store } = await scene({ model: { filesApi: false } });
  await chat.ask("read this", "You said: read this", { files: [pdf("big", 19 * MB)] });
  await engine.idle();
  let reads = 0;
  store.readFile = async () => {
    reads += 1;
    return pdf("big").bytes;
  };
  const { hold, release } = gate();
  model.respondWith(({ lastText }) =>
    lastText === "Slow" ? { text: "Finished", hold } : undefined,
  );
  for (let run = 0; run < 10; run++) await engine.runJob("slow", job("Slow"));
  await model.until(() => turns(world).length >= 2);
  await chat.ask("2+2?", "You said: 2+2?");
  expect(reads).toBe(2);
  release();
  await engine.idle();
  expect(saying(chat, "Finished")).toHaveLength(10);
});

test("after the clock jumps ahead and is put right, routines resume, and a dropped message is logged", async () => {
  const routines = { daily: { cron: inAnHour(), prompt: "From the config", to: "sam" } };
  const { world, chat, model, pass } = await scene({ config: { routines } });
  model.script(
    call("schedule", { action: "add", prompt: "From the chat", cron: inAnHour() }),
    "Set",
  );
  await chat.ask("every day", "Set");
  await pass(300 * DAY);
  await chat.say("lost in time");
  await world.logged(({ level, msg }) => level === "warn" && /clock is wrong/.test(msg));

  await pass(-300 * DAY);
  await chat.ask("back again");
  await pass(HOUR);
  for (const prompt of ["From the config", "From the chat"]) {
    expect(saying(chat, `You said: ${prompt}`)).toHaveLength(2);
  }
});

test("a job that waits for its platform holds up no other timer", async () => {
  const cron = inAnHour();
  const routines = {
    first: { cron, prompt: "Waits", to: "kim" },
    second: { cron, prompt: "Goes ahead", to: "sam" },
  };
  const { world, chat, engine, clock } = await scene({ apps: ["discord"], config: { routines } });
  await chat.ask("hello");
  engine.channelOf("discord/default").directChat = () => gate().hold;
  clock.advance(HOUR);
  await chat.next("You said: Goes ahead");
  expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
});

test("/branch, /branches and /switch read none of a routine's past runs", async () => {
  const { chat, engine, store } = await scene();
  await chat.ask("hello");
  for (let run = 0; run < 5; run++) await engine.runJob("often", job("Run"));
  await engine.idle();
  const kinds = new Set();
  const find = store.find.bind(store);
  store.find = async (table, ...query) => {
    const rows = await find(table, ...query);
    if (table === "conversations") for (const { kind } of rows) kinds.add(kind);
    return rows;
  };
  await chat.ask("!branch Trip", "Branched");
  await chat.ask("!branches", "Trip");
  await chat.ask("!switch 1", "Now in");
  expect([...kinds].sort()).toEqual(["branch", "home"]);
});
