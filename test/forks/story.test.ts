import { expect, test } from "vitest";
import { gate, openWorld, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { CARD, call, HOUR, makeDue, saying, seenFor, times, turns } from "./support.ts";

const NEW_YEAR = "0 8 1 1 *";

test.each(APPS)(
  "%s: a routine pings, the gateway is killed, a reply resumes it, and Report comes home once",
  async (app) => {
    const world = await startWorld({ apps: [app] });
    const chat = world.direct(app);
    await chat.ask("Hello");
    await world.stop();

    world.model.respondWith(({ purpose, lastText, text }) => {
      if (purpose === "summary") return "The dentist moves to Friday.";
      if (lastText === "Check the calendar") return call("schedule", { action: "list" });
      if (lastText === "Nothing is scheduled.")
        return call("ping_user", { message: "Dentist at 3" });
      if (lastText === "Check the mail")
        return call("report_updates", { message: "A parcel came" });
      if (lastText === "Reported.")
        return text.includes("Check the mail") ? "Mail done" : undefined;
    });
    await makeDue(world, {
      calendar: { cron: NEW_YEAR, prompt: "Check the calendar", to: "sam" },
      mail: { cron: NEW_YEAR, prompt: "Check the mail", to: "sam" },
    });
    await world.start();
    const ping = await chat.next("Dentist at 3");
    await chat.next("Mail done");
    while ((await chat.ask("!jobs", "Routine calendar")).text.includes("Running"));
    await chat.settle();
    await world.killAndStart();

    const seen = await seenFor(world, chat, "Move it to Friday", { replyTo: ping.id });
    expect(seen).toMatch(/Hello[\s\S]*Nothing is scheduled[\s\S]*A parcel came[\s\S]*Move it/);
    expect(seen).not.toContain("Check the mail");
    expect(seen).not.toContain("> Dentist");
    const card = await chat.next(CARD);
    expect(card.buttons).toEqual(["Save", "Report", "Discard"]);
    expect(card.place.threadId).toBe(app === "slack" ? ping.id : undefined);

    await chat.press(card, "Report");
    await chat.next("Reported the fork");
    await seenFor(world, chat, "Anything new");
    const home = await seenFor(world, chat, "And now");
    for (const update of ["The dentist moves to Friday.", "A parcel came", "Dentist at 3"]) {
      expect(times(home, update)).toBe(1);
    }
    expect(home).not.toContain("Nothing is scheduled");
  },
);

test("two jobs that run at once never get each other's messages", async () => {
  const world = await startWorld({ apps: APPS });
  for (const app of APPS) {
    const chat = world.direct(app);
    const jobs = { [`${app}-red`]: gate(), [`${app}-blue`]: gate() };
    const names = Object.keys(jobs);
    world.model.respondWith(({ lastText }) => {
      const name = names.find((each) => lastText === `find ${each}`);
      return name && { text: `found ${name}`, hold: jobs[name].hold };
    });
    for (const name of names) await chat.ask(`!bg find ${name}`, "Started");
    await world.model.until(() =>
      names.every((name) => turns(world).some(({ lastText }) => lastText === `find ${name}`)),
    );
    for (const name of names.toReversed()) jobs[name].release();

    for (const [name, other] of [names, names.toReversed()]) {
      const { id } = await chat.next(`found ${name}`);
      await chat.driver.until(() => saying(chat, `found ${other}`).length > 0);
      await seenFor(world, chat, `more on ${name}`, { replyTo: id });
      const answers = turns(world)
        .at(-1)
        .body.messages.filter(({ role }) => role === "assistant");
      expect(JSON.stringify(answers)).toContain(`found ${name}`);
      expect(JSON.stringify(answers)).not.toContain(other);
      await chat.press(await chat.next(CARD), "Discard");
      await chat.next("Discarded");
    }
  }
});

test("equal message ids in two chats lead to each chat's own job", async () => {
  const world = await startWorld({ telegram: { idsPerChat: true } });
  const chats = { sam: world.direct("telegram", 1), kim: world.direct("telegram", 2) };
  const ids = [];
  for (const [name, chat] of Object.entries(chats)) {
    world.model.script(`secret of ${name}`);
    await chat.say("!bg look");
    ids.push((await chat.next("secret of")).id);
  }
  expect(ids[0]).toBe(ids[1]);
  for (const [name, chat] of Object.entries(chats)) {
    const seen = await seenFor(world, chat, `${name} asks`, { replyTo: ids[0] });
    expect(seen.match(/secret of \w+/g)).toEqual([`secret of ${name}`]);
    await chat.next(CARD);
  }
});

test("a reply that waits for its job, an open fork and its card all outlast a kill", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script(
    call("ping_user", { message: "Half way" }),
    { hold: gate().hold },
    "last words",
  );
  const ping = await chat.ask("!bg work", "Half way");
  await world.model.until(() => turns(world).length === 2);
  await chat.say("And then?", { replyTo: ping.id });
  await chat.settle();
  await world.killAndStart();
  await chat.next("You said: And then?");
  const card = await chat.next(CARD);
  await chat.settle();
  await world.killAndStart();
  await chat.press(card, "Save");
  await chat.next("Saved");
  expect(await seenFor(world, chat, "home")).toMatch(/last words[\s\S]*And then/);
});

test("a restart during a routine finishes that run, and fires no second one", async () => {
  const world = await openWorld();
  const chat = world.direct("telegram");
  await makeDue(world, { briefing: { cron: "0 8 * * *", prompt: "Brief me", to: "sam" } });
  world.model.script(call("ping_user", { message: "Good morning" }), { hold: gate().hold });
  await world.start();
  await chat.next("Good morning");
  await world.model.until(() => turns(world).length === 2);
  await chat.settle();
  await world.killAndStart();

  while ((await chat.ask("!jobs", "Routine briefing")).text.includes("Running"));
  expect(turns(world).map(({ lastText }) => lastText)).toEqual(["Brief me", "Sent.", "Sent."]);
  expect(saying(chat, "Good morning")).toHaveLength(1);
});

test("a routine that was missed for days fires once, and is marked late", async () => {
  const world = await openWorld();
  const chat = world.direct("telegram");
  const routines = { briefing: { cron: "0 8 * * *", prompt: "Brief me", to: "sam" } };
  const due = new Date(Date.now() - 72 * HOUR);
  await makeDue(world, routines, due.getTime());
  await world.start();
  const { text } = await chat.next("You said: Brief me");
  expect(text).toMatch(new RegExp(`^This is late: it was due ... ${due.toJSON().slice(0, 10)}`));
  expect(turns(world)[0].text).toContain("This is late");

  await chat.settle();
  await world.killAndStart();
  expect((await chat.ask("!jobs", "Routine briefing")).text).not.toContain("Running");
  expect(turns(world)).toHaveLength(1);
});

test("the first request of a branch, a fork, a job and a resumed job starts with its parent's last", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  // The marks say where to cache, and are no part of what is cached.
  const bytes = ({ body: { model, tools, system, messages } }) =>
    JSON.stringify([model, tools, system, messages], (key, value) =>
      key === "cache_control" ? undefined : value,
    ).slice(0, -2);
  const continues = async (step) => {
    const parent = bytes(turns(world).at(-1));
    const result = await step();
    expect(bytes(turns(world).at(-1)).slice(0, parent.length)).toBe(parent);
    return result;
  };
  await chat.ask("!model claude-haiku-5-5", "now uses");
  world.model.script(call("schedule", { action: "list" }), "None");
  await chat.ask("Any reminders?", "None");

  await continues(() => chat.ask("!branch", "Branched").then(() => chat.ask("In the branch")));
  await continues(() => chat.ask("!fork", CARD).then(() => chat.ask("In the fork")));
  await chat.ask("!save", "Saved");
  const job = await continues(() => chat.ask("!bg in the job", "You said: in the job"));
  await continues(() => chat.ask("Resumed", "Resumed", { replyTo: job.id }));
});
