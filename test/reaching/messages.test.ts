import { findPerson } from "@forkline/core";
import { expect, test } from "vitest";
import { traces } from "../erasing/support.ts";
import { call, HOUR, lastTurn, results, scene, seenFor } from "../forks/support.ts";

const send = (to: string, message: string) => call("send_message", { to, message });
const allowed = { tools: { approval: { send_message: "allow" } } };

test("send_message asks first, says whom it is from, and brings nothing else along", async () => {
  const { world, chat, model } = await scene({ apps: ["telegram", "discord"] });
  const kim = world.direct("discord", 2);
  await kim.ask("Hello");
  await chat.ask("My own business");

  model.script(
    send("kin", "Never"),
    send("kim", " "),
    send("Kim", "Dinner is at **eight**"),
    "Told",
  );
  const question = await chat.ask("Tell Kim", "Run send_message");
  expect(question.text).toContain("Dinner");
  expect(kim.messages()).toHaveLength(1);
  await chat.press(question, "Allow");
  expect(kim.read(await kim.next("Dinner"))).toBe("From sam:\n\nDinner is at eight");
  await chat.next("Told");
  expect(results(world)).toMatchObject([
    { isError: true, text: expect.stringContaining('Did you mean \\"kim\\"?') },
    { isError: true, text: expect.stringContaining("empty") },
    { isError: false },
  ]);

  const seen = await seenFor(world, kim, "When");
  expect(seen).toMatch(/a message from sam .*\n> Dinner is at/);
  expect(seen).not.toMatch(/My own business|Tell Kim/);
});

test("a destination and a home are reached before anyone has written there", async () => {
  const { world, chat, model, engine } = await scene({
    apps: ["telegram", "slack"],
    config: allowed,
  });
  const [ops, atHome] = [world.group("slack"), world.direct("slack", 2)];
  await world.direct("telegram", 2).ask("I wrote here last");
  await world.reconfigure({
    destinations: { ops: `slack:${ops.place.chatId}` },
    people: { kim: { home: `Slack:${atHome.from}` }, lee: { identities: ["irc:lee"] } },
  });
  model.script(
    send("ops", "Deploy at <!channel>"),
    send("kim", "zqrelayed"),
    send("lee", "Hi"),
    "Done",
  );
  await chat.ask("Tell them", "Done");
  expect(await ops.next("Deploy at")).toMatchObject({ pinged: false });
  await atHome.next("zqrelayed");
  expect(results(world).at(-1)).toMatchObject({
    isError: true,
    text: expect.stringContaining("cannot be reached"),
  });
  await engine.runJob("brief", { prompt: "Brief", to: "kim", isolated: true, quiet: false });
  await atHome.next("You said: Brief");

  model.script("Fine");
  await atHome.ask("Thanks", "Fine");
  await engine.idle();
  await engine.erase(await findPerson(engine.context, "sam"));
  expect(await seenFor(world, atHome, "Again")).toContain("I wrote here last");
  await world.onClose();
  expect(traces(world.dataDir, "zqrelayed", "deploy at")).toEqual([]);
});

test("a reminder for another falls under send_message's rule, and runs with no history or tool", async () => {
  const { world, chat, model, pass, clock } = await scene();
  const kim = world.direct("telegram", 2);
  await kim.ask("Kim's own business");
  const remind = (to: string, prompt: string) =>
    call("schedule", { action: "add", to, prompt, at: new Date(clock.now() + 2 * HOUR) });
  model.script(remind("nobody", "Never"), remind("kim", "Take out the bins"), "Set");
  await chat.press(await chat.ask("Remind Kim", "Run schedule"), "Allow");
  await chat.next("Set");
  expect(results(world).map(({ isError }) => isError)).toEqual([true, false]);
  await chat.ask("/jobs", "for kim: Take out the bins");

  model.script(call("search_history", { query: "business" }), "The bins!");
  await pass(3 * HOUR);
  expect((await kim.next("The bins!")).text).toContain("From sam:");
  expect(lastTurn(world).text).not.toMatch(/own business|Remind Kim/);
  expect(results(world)).toMatchObject([
    { isError: true, text: expect.stringContaining("no tool runs") },
  ]);

  await world.reconfigure({ tools: { approval: { send_message: "deny" } } });
  model.script(remind("kim", "Again"), remind("sam", "For myself"), "Tried");
  await chat.ask("Remind both", "Tried");
  expect(
    results(world)
      .slice(-2)
      .map(({ isError }) => isError),
  ).toEqual([true, false]);
});

test("a person's time zone is their clock, unless a reminder or routine has its own", async () => {
  const routine = { cron: "0 8 * * *", prompt: "Brief", to: "sam" };
  const { world, chat, model, store } = await scene({
    config: {
      people: { sam: { timezone: "Asia/Tokyo" } },
      routines: { own: routine, other: { ...routine, timezone: "Asia/Kolkata" } },
    },
  });
  const add = (fields) => call("schedule", { action: "add", prompt: "Ring", ...fields });
  model.script(
    add({ at: "2099-01-01T08:00" }),
    add({ cron: "0 8 * * *", timezone: "america/lima" }),
    add({ at: "2099-01-01T08:00", timezone: "Europe/Lisboa" }),
    "Set",
  );
  await chat.ask("Remind me", "Set");
  expect(results(world).at(-1).text).toContain('Did you mean \\"Europe/Lisbon\\"?');
  const timers = await store.find("timers", { kind: ["routine", "schedule"] });
  const times = timers.map(({ at }) => new Date(at).toISOString().slice(11, 16));
  expect(times).toEqual(["23:00", "02:30", "23:00", "13:00"]);
  await chat.ask("/jobs", "2099-01-01 08:00 Asia/Tokyo");

  const [entry] = await store.find("entries", { kind: "user" });
  const inTokyo = new Date(entry.inputs[0].at + 9 * HOUR).toISOString().slice(11, 16);
  expect(lastTurn(world).text).toContain(`${inTokyo} Asia/Tokyo · telegram direct`);
});

test("notify pings on each app, and the model's text pings nobody", async () => {
  const apps = ["telegram", "discord", "slack"];
  const { world, model, engine } = await scene({ apps });
  for (const app of apps) {
    const group = world.group(app);
    const kim = world.apps[app].user(2);
    const to = `${app}:${group.place.chatId}`;
    const job = { prompt: "Report", to, isolated: true, quiet: false };
    const text = `**Failed** for <@${kim}> @everyone <!channel> @someone [k](tg://user?id=${kim})`;
    model.script(text);
    await engine.runJob("plain", job);
    expect(await group.next("Failed")).toMatchObject({ pinged: false });
    model.script(text);
    await engine.runJob("loud", { ...job, notify: ["sam"] });
    expect(await group.next("Failed")).toMatchObject({ pinged: true });
    // A first part that is full leaves no room for the mentions.
    model.script("x".repeat(13_000));
    await engine.runJob("long", { ...job, notify: ["sam"] });
    await engine.idle();
    expect(group.messages().filter(({ pinged }) => pinged)).toHaveLength(2);
  }

  model.script("For both");
  const job = { prompt: "Report", to: "sam", isolated: true, quiet: false, notify: ["sam", "kim"] };
  await engine.runJob("both", job);
  expect(await world.direct("telegram").next("For both")).toMatchObject({ pinged: true });
  await world.direct("telegram", 2).next("For both");
});
