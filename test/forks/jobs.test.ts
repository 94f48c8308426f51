import { describe, expect, test } from "vitest";
import { failingJobs } from "../../packages/gateway/src/console/jobs.ts";
import type { Chat } from "../support/chat.ts";
import { gate, openWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import {
  CARD,
  call,
  HOUR,
  inAnHour,
  MINUTE,
  results,
  saying,
  scene,
  seenFor,
  turns,
} from "./support.ts";

const routine = (fields = {}) => ({ cron: inAnHour(), prompt: "Brief me", to: "sam", ...fields });
const withRoutine = (fields, config = {}) => ({
  routines: { briefing: routine(fields) },
  ...config,
});
const texts = (chat) => chat.messages().map(({ text }) => text);
const pings = (...inputs) => ({ calls: inputs.map((input) => ({ name: "ping_user", input })) });

describe("a background job", () => {
  test("runs beside the chat, shows no running text, and delivers its final text", async () => {
    const { world, chat, model } = await scene();
    await chat.ask("!bg", "Give the task too");
    const { hold, release } = gate();
    model.script(
      { text: "Thinking aloud", ...call("schedule", { action: "list" }) },
      { text: "Final", hold },
    );
    await chat.say("!bg a task");
    await model.until(() => turns(world).length === 2);
    expect(await seenFor(world, chat, "Meanwhile")).not.toContain("a task");
    await chat.ask("!jobs", /^Running for .*: a task$/);
    release();
    expect((await chat.next("Final")).replyToId).toBeUndefined();
    expect(saying(chat, "Thinking aloud")).toEqual([]);
  });

  test.each([
    ["that pinged delivers no final text", {}, [pings({ message: "Ping" }), "Final"], ["Ping"]],
    ["that is quiet says nothing", { quiet: true }, ["Final"], []],
    ["that is quiet still pings", { quiet: true }, [pings({ message: "Ping" }), "Final"], ["Ping"]],
  ])("%s", async (_name, fields, script, shown) => {
    const { world, chat, model, pass } = await scene({ config: withRoutine(fields) });
    model.script(...script);
    await pass(HOUR);
    expect(texts(chat)).toEqual(shown);
    expect((await seenFor(world, chat, "home")).match(/Ping|Final/g) ?? []).toEqual(shown);
  });

  test.each([true, false])("with isolated: %s has the home's history or none", async (isolated) => {
    const { world, chat, pass } = await scene({ config: withRoutine({ isolated }) });
    await chat.ask("earlier");
    await pass(HOUR);
    expect(turns(world)[1].text.includes("earlier")).toBe(!isolated);
  });

  test("is denied a tool that would ask", async () => {
    const { world, chat, model } = await scene({
      config: { tools: { approval: { schedule: "ask" } } },
    });
    model.script(call("schedule", { action: "list" }), "Final");
    await chat.ask("!bg a task", "Final");
    expect(results(world)).toEqual([{ text: expect.stringContaining("Denied"), isError: true }]);
    expect(chat.messages()).toHaveLength(2);
  });

  test("that takes too long is named in a notice, which the home learns of despite a report", async () => {
    const { world, chat, model, clock } = await scene();
    model.script(call("report_updates", { message: "Half way" }), { hold: gate().hold });
    await chat.say("!bg a task");
    await model.until(() => turns(world).length === 2);
    clock.advance(31 * MINUTE);
    await chat.next("The job “a task” did not finish. It took longer than 30 minutes.");
    expect(await seenFor(world, chat, "home")).toMatch(/Half way[\s\S]*did not finish/);
  });
});

describe("the ping budget", () => {
  const config = { pings: { capacity: 2, refillEvery: "90m", criticalPerDay: 1 } };
  const job = (to) => ({ prompt: "Ping away", to, isolated: true, quiet: true });

  test("is a bucket for each person that refills, and a refusal is a tool result", async () => {
    const { world, model, engine, pass } = await scene({ config });
    const refusals = async (to, ...inputs) => {
      model.script(pings(...inputs), "Done");
      await engine.runJob("job", job(to));
      await engine.idle();
      return results(world).map(({ isError }) => isError);
    };
    const [plain, critical] = [{ message: "Plain" }, { message: "Urgent", critical: true }];
    expect(await refusals("sam", plain, plain, plain, critical, critical)).toEqual([
      false,
      false,
      true,
      false,
      true,
    ]);
    expect(results(world)[2].text).toContain("refills in 1 hour");
    expect(texts(world.direct("telegram"))).toEqual(["Plain", "Plain", "Urgent"]);
    expect(await refusals("kim", plain, { message: " " })).toEqual([false, true]);
    await pass(91 * MINUTE);
    expect(await refusals("sam", plain, plain)).toEqual([false, true]);
    await pass(24 * HOUR);
    expect(await refusals("sam", plain, plain, critical, plain)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  test("is shared by jobs that run at once, and passed by /bg", async () => {
    const { chat, model, engine } = await scene({ config });
    model.respondWith(({ lastText }) =>
      lastText === "Ping away" ? pings({ message: "Plain" }) : undefined,
    );
    await Promise.all([1, 2, 3, 4].map(() => engine.runJob("job", job("sam"))));
    await engine.idle();
    expect(texts(chat)).toEqual(["Plain", "Plain"]);
    await chat.say("!bg Ping away");
    await chat.driver.until(() => saying(chat, "Plain").length === 3);
  });
});

describe("a routine", () => {
  test("fires once for each due time in the configured zone, and is not marked late", async () => {
    const due = new Date(Date.now() + 10 * HOUR);
    const cron = `${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
    const { chat, clock, pass } = await scene({
      config: withRoutine({ cron }, { timezone: "Asia/Tokyo" }),
    });
    const untilDue = due.setUTCSeconds(0, 0) - 9 * HOUR - clock.now();
    await pass(untilDue - 5 * MINUTE);
    expect(texts(chat)).toEqual([]);
    await pass(5 * MINUTE);
    await pass(HOUR);
    expect(texts(chat)).toEqual(["You said: Brief me"]);
    await pass(23 * HOUR);
    expect(texts(chat)).toHaveLength(2);
  });

  test("to a person's name goes to their latest direct chat", async () => {
    const { world, chat, pass } = await scene({
      apps: ["telegram", "slack"],
      config: withRoutine({}),
    });
    await chat.ask("first");
    await world.direct("slack").ask("second");
    await pass(HOUR);
    expect(saying(world.direct("slack"), "Brief me")).toHaveLength(1);
    expect(saying(chat, "Brief me")).toEqual([]);
  });

  test.each(APPS)(
    "on %s reaches a person who has never written, and their reply resumes it",
    async (app) => {
      const { chat, pass } = await scene({ apps: [app], config: withRoutine({}) });
      await pass(HOUR);
      await chat.ask("Why", CARD, { replyTo: (await chat.next("Brief me")).id });
    },
  );

  test.each(APPS)("on %s takes a chat's id, a person's id and an account's name", async (app) => {
    const { world, chat, engine } = await scene({ apps: [app] });
    const group = world.group(app);
    await chat.ask("private words");
    for (const [to, place] of [
      [`${app}:${chat.place.chatId}`, chat],
      [`${app}:${chat.from}`, chat],
      [`${app}/default:${chat.place.chatId}`, chat],
      [`${app}:${group.place.chatId}`, group],
    ]) {
      await engine.runJob("job", { prompt: "Brief me", to, isolated: false, quiet: false });
      const { id } = await place.next("Brief me");
      expect(turns(world).at(-1).text.includes("private words")).toBe(place === chat);
      await place.press(await place.ask("Why", CARD, { replyTo: id }), "Discard");
      await place.next("Discarded");
      await engine.idle();
    }
  });

  test.each(APPS)(
    "on %s knows a direct chat's id for its person's before they write",
    async (app) => {
      const { world, engine } = await scene({ apps: [app] });
      const kim = world.direct(app, 2);
      const to = `${app}:${kim.place.chatId}`;
      await engine.runJob("job", { prompt: "Brief me", to, isolated: false, quiet: false });
      await kim.ask("Why", CARD, { replyTo: (await kim.next("Brief me")).id });
    },
  );

  test("is put off, and not misaddressed, while its person's direct chat cannot be opened", async () => {
    const { world, chat, pass, engine } = await scene({ apps: ["slack"], config: withRoutine({}) });
    world.apps.slack.failMethod("conversations.open", ...Array(4).fill({ kind: "server-error" }));
    await pass(HOUR);
    expect(world.apps.slack.messages()).toEqual([]);
    expect(await failingJobs(engine.context)).toHaveLength(1);
    await pass(MINUTE);
    expect(await failingJobs(engine.context)).toEqual([]);
    await chat.ask("Why", CARD, { replyTo: (await chat.next("Brief me")).id });
  });

  test("does not run for a person who has been shut out", async () => {
    const { world, engine } = await scene({
      config: { channels: { telegram: { allowFrom: ["1003"] } } },
    });
    const guest = world.direct("telegram", 3);
    await guest.ask("Hello");
    const job = { prompt: "Brief me", to: "telegram:1003", isolated: false, quiet: false };
    expect(await engine.runJob("job", job)).toBe(true);
    await world.reconfigure({ channels: { telegram: { allowFrom: [] } } });
    expect(await engine.runJob("job", job)).toBe(false);
  });

  test("is listed by /jobs where it delivers, and nowhere else", async () => {
    let group: Chat;
    const { world, chat } = await scene({
      config(world) {
        group = world.group("telegram");
        const team = routine({ to: `telegram:${group.place.chatId}` });
        return { routines: { sams: routine(), kims: routine({ to: "telegram:1002" }), team } };
      },
    });
    const listed = async (where) =>
      (await where.ask("!jobs", /Routine|No jobs/)).text.match(/Routine \w+/g);
    expect(await listed(chat)).toEqual(["Routine sams"]);
    expect(await listed(world.direct("telegram", 2))).toEqual(["Routine kims"]);
    expect(await listed(group)).toEqual(["Routine team"]);
    expect(await listed(world.group("telegram"))).toBeNull();
  });

  test("with a bad cron line or target is a config error", async () => {
    const routines = {
      a: routine({ cron: "61 8 * * *" }),
      b: routine({ to: "sma" }),
      c: routine({ to: "slack:C1" }),
    };
    const { status, stderr } = await (await openWorld({ config: { routines } })).cli("check");
    expect(status).toBe(78);
    for (const key of ["routines.a.cron", "routines.b.to", "routines.c.to"])
      expect(stderr).toContain(key);
  });
});
