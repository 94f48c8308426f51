import { expect, test } from "vitest";
import { runJobNow } from "../../packages/core/src/features/jobs/console-actions.ts";
import { jobsView } from "../../packages/gateway/src/console/jobs.ts";
import { startInProcess } from "../support/in-process.ts";
import { call, HOUR, inAnHour, results, saying, scene, seenFor, turns } from "./support.ts";

const add = (input) => ({
  name: "schedule",
  input: { action: "add", prompt: "Say tea", ...input },
});
const isoIn = (ms) => new Date(Date.now() + ms).toJSON().slice(0, 19);

async function schedule({ world, model }, chat, ...calls) {
  model.script({ calls }, "All set");
  await chat.ask("Remind me", "All set");
  return results(world).slice(-calls.length);
}

test("a reminder in local time outlasts a restart, passes the budget, and is known at home afterwards", async () => {
  const config = { timezone: "Asia/Tokyo", pings: { capacity: 1 } };
  const stage = await scene({ config });
  const { world, chat, model } = stage;
  await schedule(stage, chat, add({ at: isoIn(10 * HOUR) }));
  await world.onClose();
  const { clock, engine } = await startInProcess(world);
  const ping = (message) => call("ping_user", { message });
  model.script(ping("Tea time"), ping("It is getting cold"), "Done");
  clock.advance(HOUR);
  await chat.next("It is getting cold");
  await engine.idle();
  expect(await seenFor(world, chat, "What did you just tell me")).toContain(
    "You told the person:\nTea time",
  );
  await chat.ask("!jobs", "No jobs");
});

test("a routine that was asked for repeats until it is cancelled, by its own person only", async () => {
  const stage = await scene();
  const { world, chat, pass } = stage;
  const [added] = await schedule(stage, chat, add({ cron: inAnHour() }));
  const [, id] = /Scheduled (\w+)/.exec(added.text);
  const cancel = { name: "schedule", input: { action: "cancel", id: id.toLowerCase() } };
  const kim = world.direct("telegram", 2);
  await kim.ask("!jobs", "No jobs");
  expect(await schedule(stage, kim, cancel)).toMatchObject([{ isError: true }]);

  await pass(HOUR);
  await chat.ask("!jobs", new RegExp(`^${id}: .*repeating.*Say tea$`));
  expect(await schedule(stage, chat, cancel)).toMatchObject([{ isError: false }]);
  await pass(24 * HOUR);
  expect(saying(chat, "You said: Say tea")).toHaveLength(1);
});

test("a bad time or line is an error result that says what to do, and schedules nothing", async () => {
  const stage = await scene();
  const cases = [
    [{}, "either `at` or `cron`"],
    [{ at: "2099-01-01T08:00", cron: "0 8 * * *" }, "either `at` or `cron`"],
    [{ at: "tomorrow" }, "ISO time"],
    [{ at: "2099-02-30T08:00" }, "ISO time"],
    [{ at: "2099-02-30T08:00Z" }, "ISO time"],
    [{ at: "2099-01-01T25:00" }, "ISO time"],
    [{ at: "2001-01-01T08:00" }, "It is now"],
    [{ cron: "daily" }, "five fields"],
    [{ cron: "* * * * * *" }, "five fields"],
    [{ cron: "61 8 * * *" }, "61"],
    [{ cron: "0 8 31 2 *" }, "no time in the future"],
    [{ cron: "0 8 * * *", prompt: " " }, "Give a `prompt`"],
  ];
  expect(await schedule(stage, stage.chat, ...cases.map(([input]) => add(input)))).toEqual(
    cases.map(([, hint]) => ({ isError: true, text: expect.stringContaining(hint) })),
  );
  await stage.chat.ask("!jobs", "No jobs");
});

test("a time with an offset is shown in the configured zone", async () => {
  const stage = await scene({ config: { timezone: "Europe/Berlin" } });
  const [added] = await schedule(stage, stage.chat, add({ at: "2099-07-01 08:00-04:00" }));
  expect(added.text).toContain("Wed 2099-07-01 14:00");
});

test("a job cannot schedule another", async () => {
  const { world, chat, model } = await scene();
  model.script({ calls: [add({ cron: "* * * * *" })] }, "Done");
  await chat.ask("!bg multiply", "Done");
  expect(results(world)).toMatchObject([{ isError: true }]);
});

test("a person who has been shut out takes their reminders with them", async () => {
  const stage = await scene();
  const { world, pass } = stage;
  await schedule(stage, world.direct("telegram", 2), add({ at: isoIn(HOUR) }));
  await world.reconfigure({ people: { kim: undefined } });
  await pass(2 * HOUR);
  expect(turns(world)).toHaveLength(2);
  expect((await jobsView(stage.engine.context, {})).runs).toMatchObject([
    { title: "Say tea", status: "not-run", problem: expect.stringContaining("has no access") },
  ]);
});

test("a one-time reminder that is run now does not run again at its time", async () => {
  const stage = await scene();
  const { engine, chat, store, pass } = stage;
  await schedule(stage, chat, add({ at: isoIn(HOUR) }));
  const [{ id }] = await store.find("timers", { kind: "schedule" });
  const runNow = async () => (await engine.perform((ctx) => runJobNow(ctx, id))).kind;
  expect([await runNow(), await runNow()]).toEqual(["done", "missing"]);
  await pass(2 * HOUR);
  expect(saying(chat, "Say tea")).toHaveLength(1);
});
