import { expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { call, closed, events, happened, lastTurn, turns, withModule, worker } from "./support.ts";

const runs = (world) => events(world).filter((line) => line !== "loaded");
const progress = (chat) => chat.messages().filter(({ text }) => text.startsWith("Working"));

test.each(APPS)("on %s, a question from deep in a worker survives a kill", async (app) => {
  const workers = worker("boss", ["clerk"]);
  const world = await startWorld({ apps: [app], config: withModule({ workers }) });
  const sam = world.direct(app);
  world.model.script(
    call("boss", { input: "See to it" }),
    call("clerk", { input: "Stamp it" }),
    call("stamp", { label: "deep" }),
  );
  const question = await sam.ask("Do it", "Run stamp for boss → clerk?");
  await sam.ask("!status", "Now: answering");
  await world.killAndStart();

  await sam.press(question, "Allow");
  await sam.next("You said: You said: You said: Stamped deep");
  const seen = await sam.settle();
  expect(runs(world)).toEqual(["stamp deep"]);
  expect(turns(world)).toHaveLength(6);
  expect(seen.map(({ id }) => id)).toEqual([question.id, expect.any(String)]);
});

test("waiting for an answer is no crash, however often the gateway is killed", async () => {
  const world = await startWorld({ config: withModule() });
  const sam = world.direct("telegram");
  world.model.script(call("stamp", { label: "patient" }));
  const question = await sam.ask("Do it", "Run stamp?");
  for (let kills = 0; kills < 3; kills++) {
    await sam.ask("!status", "Now: answering");
    await world.killAndStart();
  }
  await sam.press(question, "Always");
  await sam.next("Stamped patient");

  await sam.settle();
  await world.killAndStart();
  world.model.script(call("stamp", { label: "patient" }));
  await sam.ask("Again", "Stamped patient");
});

test("a question about a tool that is gone after a restart is closed", async () => {
  const world = await startWorld({ config: withModule() });
  const sam = world.direct("telegram");
  world.model.script(call("stamp", { label: "gone" }));
  const question = await sam.ask("Do it", "Run stamp?");
  await world.stop();
  world.configure({ modules: [] });
  await world.start();
  await sam.next("There is no tool named stamp");
  await closed(sam, question);
});

test.each(["SIGKILL", "SIGTERM"] as const)(
  "a tool cut off by %s has an unknown outcome, and the calls around it run once",
  async (signal) => {
    const config = withModule({ tools: { approval: { stamp: "allow" } } });
    const world = await startWorld({ config });
    const sam = world.direct("telegram");
    const calls = [
      { name: "stamp", input: { label: "before" } },
      { name: "wait", input: { until: "never" } },
      { name: "stamp", input: { label: "after" } },
    ];
    world.model.script({ calls });
    await sam.ask("Do it", "Working: wait");
    await happened(world, "wait never");
    await sam.ask("!status", "Now: answering");
    await world.stop(signal);
    await world.start();

    await sam.next("Stamped after");
    await sam.settle();
    expect(lastTurn(world).text).toMatch(/Stamped before\nOutcome unknown.*\nStamped after$/);
    expect(runs(world).filter((line) => !line.startsWith("aborted"))).toEqual([
      "stamp before",
      "wait never",
      "stamp after",
    ]);
    expect(progress(sam)).toEqual([]);
  },
);
