import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gate, openWorld, startWorld } from "../support/setup.ts";
import type { World } from "../support/world.ts";
import {
  call,
  events,
  happened,
  lastResult,
  lastTurn,
  shareWorld,
  toolsIn,
  turns,
  withModule,
  worker,
} from "./support.ts";

describe("workers", () => {
  const workers = {
    ...worker("a", ["b", "wait"]),
    ...worker("b", ["a", "wait"]),
    ...worker("trusted", ["stamp"], { approval: { stamp: "allow" } }),
    ...worker("barred", ["stamp"], { approval: { stamp: "deny" } }),
    ...worker("cheap", ["stamp"], { model: "claude-haiku-4-5", effort: "low", maxTokens: 321 }),
  };
  const config = withModule({
    workers,
    model: { effort: "high" },
    tools: { maxModelCalls: 15, approval: { cheap: "ask" } },
  });
  let world: World;
  shareWorld({ config }, (opened) => {
    world = opened;
  });
  const chat = () => {
    world.model.requests.length = 0;
    return world.group("telegram");
  };

  test("turn two sees turn one, and a nested worker sees neither", async () => {
    const sam = chat();
    await sam.ask("The password is mango");
    world.model.script(call("a", { input: "For a" }), call("b", { input: "For b" }), "B", "A");
    await sam.ask("Turn two", "You said: A");
    const [, top, a, b, backInA, backOnTop] = turns(world);
    expect(top.text).toMatch(/mango.*Turn two/s);
    expect([a.system, a.text, toolsIn(a)]).toEqual(["You are a.", "For a", ["b", "wait"]]);
    expect([b.system, b.text]).toEqual(["You are b.", "For b"]);
    expect(backInA.text).toBe("For a\nB");
    expect(backOnTop.text).not.toContain("For b");

    world.model.script(call("a", { input: "Afresh" }));
    await sam.ask("Turn three", "Afresh");
    expect(turns(world).at(-2).text).toBe("Afresh");
    expect((await sam.settle()).map(({ text }) => text)).not.toContain("B");
  });

  test("a worker cannot use a tool that it was not given", async () => {
    world.model.script(call("a", { input: "Go" }), call("notes", { action: "list" }));
    await chat().ask("Do it", "There is no tool named notes");
  });

  test("a worker that needs approval keeps its model, effort and token limit", async () => {
    const sam = chat();
    world.model.script(call("cheap", { input: "Go" }), call("stamp", { label: "cheap" }));
    await sam.press(await sam.ask("Do it", "Run cheap?"), "Allow");
    await sam.press(await sam.next("Run stamp for cheap?"), "Allow");
    await sam.next("Stamped cheap");
    const top = ["claude-sonnet-5-6", "high", 16_000];
    const own = ["claude-haiku-4-5", "low", 321];
    expect(
      turns(world).map(({ body }) => [body.model, body.output_config.effort, body.max_tokens]),
    ).toEqual([top, own, own, top]);
  });

  test("workers that share a tool keep their own policies", async () => {
    const sam = chat();
    const through = (name) =>
      world.model.script(call(name, { input: "Go" }), call("stamp", { label: name }));
    through("trusted");
    await sam.ask("Do it", "Stamped trusted");
    through("barred");
    await sam.ask("Do it", "Denied: the config");
    through("clerk");
    await sam.press(await sam.ask("Do it", "Run stamp for clerk?"), "Deny");
    await sam.next("Denied: the approver");
    through("trusted");
    await sam.ask("Do it", "Stamped trusted");
  });

  test("a cycle ends at the sixth call, with the chain named", async () => {
    world.model.script(...[..."ababab"].map((name) => call(name, { input: "On" })));
    await chat().ask("Do it", "a → b → a → b → a → b.");
    const entered = turns(world).filter(({ text }) => text === "On");
    expect(entered.map(({ system }) => system.at(-2)).join("")).toBe("ababa");
    expect(turns(world)).toHaveLength(12);
  });

  test("the call tree shares one budget, and the next turn has a new one", async () => {
    const sam = chat();
    world.model.respondWith(({ purpose, system }) =>
      purpose === "turn" ? call(system === "You are a." ? "b" : "a", { input: "On" }) : undefined,
    );
    await sam.ask("Do it", "I stopped after 15 model calls");
    world.model.respondWith(undefined);
    expect(turns(world)).toHaveLength(15);
    await sam.ask("Still there?");
  });

  test("/stop reaches a tool inside a nested worker", async () => {
    const sam = chat();
    const nest = [call("a", { input: "Go" }), call("b", { input: "Go" })];
    world.model.script(...nest, call("wait", { until: "never" }));
    await sam.say("Do it");
    await happened(world, "wait never");
    await sam.ask("!stop", "Stopped");
    expect(events(world)).toContain("aborted never");
    expect(turns(world)).toHaveLength(3);
    await sam.ask("Still there?");
  });

  test("/stop ends a worker's model call", async () => {
    const sam = chat();
    world.model.script(call("a", { input: "Go" }), { text: "Never", hold: gate().hold });
    await sam.say("Do it");
    const request = await world.model.until(() => turns(world)[1]);
    await sam.ask("!stop", "Stopped");
    await world.model.until(() => request.abandoned);
    expect(turns(world)).toHaveLength(2);
  });

  test("a worker's failure is an error result, and its caller goes on", async () => {
    world.model.script(call("a", { input: " " }), { status: 403, message: "Not for you" });
    await chat().ask("Do it", /You said: .*Not for you/);
    expect(lastResult(world).is_error).toBe(true);
  });
});

describe("modules", () => {
  test("one named by several paths runs once, and gives its tools and its workers", async () => {
    const modules = ["./module.mjs", "data/../module.mjs", "./alias.mjs"];
    const world = await openWorld({ config: withModule({ modules }) });
    symlinkSync(join(world.dir, "module.mjs"), join(world.dir, "alias.mjs"));
    await world.start();
    await world.direct("telegram").ask("hi");
    expect(events(world)).toEqual(["loaded"]);
    expect(toolsIn(lastTurn(world))).toEqual(expect.arrayContaining(["stamp", "clerk"]));
  });

  test("changed instructions and tools apply to an old conversation", async () => {
    const world = await startWorld();
    const sam = world.direct("telegram");
    await sam.ask("One");
    await world.reconfigure({ assistant: { instructions: "Speak like a pirate." } });
    await sam.ask("Two");
    expect(lastTurn(world).system).toContain("Speak like a pirate.");

    await world.stop();
    const example = new URL("../../config/example-module.mjs", import.meta.url);
    copyFileSync(example, join(world.dir, "example.mjs"));
    world.configure({ modules: ["./example.mjs"] });
    await world.start();
    world.model.script(call("world_clock", { zones: ["Asia/Tokyo"], at: "2027-01-01T00:00Z" }));
    await sam.ask("Three", /Asia\/Tokyo: Friday.* 09:00/);
    expect(lastTurn(world).text).toMatch(/One.*Two.*Three/s);
  });

  const MISTAKES = {
    "a worker's unknown tool": [
      { workers: worker("typist", ["stmap"]) },
      'names the unknown tool "stmap". Did you mean "stamp"?',
    ],
    "two tools with one name": [
      { modules: ["./module.mjs", "./twin.mjs"] },
      /"stamp" in .*twin.mjs has the name of a tool in .*module.mjs/,
    ],
    "a worker named like a built-in tool": [
      { workers: worker("notes", []) },
      "has the name of a built-in tool",
    ],
  };

  test.each(Object.keys(MISTAKES))("%s stops start and check with status 78", async (name) => {
    const [config, message] = MISTAKES[name];
    const world = await openWorld({ config: withModule(config) });
    const twin = 'export const tools = [{ name: "stamp", description: "d", run() {} }];';
    writeFileSync(join(world.dir, "twin.mjs"), twin);
    for (const { status, stderr } of await Promise.all([world.cli("check"), world.cli("start")])) {
      expect(stderr).toMatch(message);
      expect(status).toBe(78);
    }
  });
});
