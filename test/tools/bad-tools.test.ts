import { expect, test } from "vitest";
import type { World } from "../support/world.ts";
import { call, events, lastResult, lastTurn, shareWorld, withModule } from "./support.ts";

let world: World;
shareWorld({ config: withModule({ tools: { timeout: "1s" } }) }, (opened) => {
  world = opened;
});

/** Gives the result that the model got, once that turn and the next have been answered. */
async function resultOf(message) {
  const sam = world.group("telegram");
  world.model.script(message, "Carried on");
  await sam.ask("Do it", "Carried on");
  await sam.ask("And again");
  return lastResult(world);
}

test.each([
  ["error", "The printer is on fire"],
  ["string", "Out of paper"],
  ["object", "E_JAM"],
  ["nothing", "undefined"],
  ["megabytes", "[Cut: it had 3,000,000 characters.]"],
])("a tool that throws (%s) gives the model a short error", async (what, words) => {
  const { content, is_error } = await resultOf(call("fail", { what }));
  expect(content).toContain(words);
  expect(content.length).toBeLessThan(2100);
  expect(is_error).toBe(true);
});

test("a tool that hangs, and heeds no signal, is given up on", async () => {
  expect(await resultOf(call("hang"))).toMatchObject({
    content: expect.stringContaining("No answer within 1 s (tools.timeout)"),
    is_error: true,
  });
});

test.each([
  [{}, /required property "label"/],
  [{ label: 5 }, /label.*"string"/],
  [{ label: "x", copies: 1.5 }, /copies.*"integer"/],
])("the arguments %j are refused before anyone is asked", async (input, words) => {
  const result = await resultOf(call("stamp", input));
  expect(result).toMatchObject({ content: expect.stringMatching(words), is_error: true });
  expect(events(world)).toEqual(["loaded"]);
});

test("a built-in tool's and a worker's arguments are checked too", async () => {
  expect((await resultOf(call("notes", { action: "burn" }))).content).toMatch(/does not fit/);
  expect((await resultOf(call("clerk", { input: 1 }))).content).toMatch(/does not fit/);
});

test("a tool that does not exist is an error result", async () => {
  expect((await resultOf(call("teleport"))).content).toBe("There is no tool named teleport.");
});

test("a result of megabytes is cut between characters, and says so", async () => {
  const { content, is_error } = await resultOf(call("repeat", { text: "a😀", times: 2_000_000 }));
  expect(content).toMatch(/^(a😀)+a?…\n\[Cut: it had 6,000,000 characters\.\]$/u);
  expect(content.length).toBeLessThan(50_100);
  expect(is_error).toBeUndefined();
});

test("an empty result is still a result", async () => {
  expect((await resultOf(call("repeat", { text: "" }))).content).toBe("[No output.]");
});

test("broken UTF-16 in a result or in arguments breaks no request", async () => {
  expect((await resultOf(call("halve", { text: "😀" }))).content).toBe("\uFFFD|\uFFFD");
  const calls = [{ name: "repeat", json: '{"text":"a\\ud83d","\\udc00":1}' }];
  expect((await resultOf({ calls })).content).toBe("a\uFFFD");
});

test("a tool that changes its input does not change the history", async () => {
  await resultOf(call("tamper"));
  expect(world.model.requests.filter(({ raw }) => raw.includes("by the tool"))).toEqual([]);
});

test("a secret in a result does not reach the model", async () => {
  const [start, end] = [world.model.apiKey.slice(0, -1), world.model.apiKey.at(-1)];
  await resultOf(call("repeat", { text: end + start, times: 2 }));
  expect(lastTurn(world).raw).not.toContain(world.model.apiKey);
});
