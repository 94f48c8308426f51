import { readdirSync } from "node:fs";
import { FEATURES } from "@forkline/core";
import { expect, test } from "vitest";
import { call, lastTurn, results } from "../forks/support.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";

async function startWith(features, config = {}) {
  const world = await openWorld({ config });
  await startInProcess(world, undefined, { features });
  return { world, chat: world.direct("telegram") };
}

const without = (name) => FEATURES.filter((feature) => feature.name !== name);

test("each folder under features/ is one feature of the list", () => {
  const folders = readdirSync(new URL("../../packages/core/src/features", import.meta.url));
  expect(FEATURES.map(({ name }) => name).sort()).toEqual(
    folders.filter((name) => name !== "index.ts").sort(),
  );
});

test.each(FEATURES.map((feature) => [feature.name, feature]))(
  "a gateway without %s answers, and offers nothing of it",
  async (name, { commands = [], tools = [] }) => {
    const { world, chat } = await startWith(without(name));
    await chat.ask("hello", "You said: hello");
    for (const command of commands)
      await chat.ask(`!${command.name}`, `You said: !${command.name}`);
    const offered = lastTurn(world).body.tools.map((tool) => tool.name);
    expect(tools.filter((tool) => offered.includes(tool.name))).toEqual([]);
    expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
  },
);

test("a gateway with no feature at all answers", async () => {
  const { chat } = await startWith([]);
  expect((await chat.ask("hello")).text).toBe("You said: hello");
});

test("without approvals, a tool that needs one is denied", async () => {
  const { world, chat } = await startWith(without("approvals"), {
    tools: { approval: { notes: "ask" } },
  });
  world.model.script(call("notes", { action: "list" }), "Done");
  await chat.ask("go", "Done");
  expect(results(world)).toMatchObject([
    { isError: true, text: expect.stringContaining("Denied") },
  ]);
});

test("a feature can take new input into a running turn, after the tool results", async () => {
  const interjection = {
    name: "interjection",
    async takeInput(_ctx, { turn, history }) {
      if (turn.modelCalls !== 1) return [];
      const blocks = [{ type: "text", text: "No wait" }];
      return history.append(turn.id, { kind: "user", speaker: "Sam", text: "No wait", blocks });
    },
  };
  const { world, chat } = await startWith([...FEATURES, interjection]);
  world.model.script(call("notes", { action: "list" }));
  await chat.ask("go", "You said: No wait");
  expect(world.refused()).toEqual([]);
});
