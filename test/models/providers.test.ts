import { expect, test } from "vitest";
import { call, lastTurn, results, scene } from "../forks/support.ts";
import { startWorld } from "../support/setup.ts";
import { described, filesSent, png } from "../tools/files.ts";
import { worker } from "../tools/support.ts";
import { sceneWithLocal, startLocal, turnsOf } from "./support.ts";

const LIST = { name: "schedule", input: { action: "list" } };

test("a conversation goes from Claude to another provider and back, in valid requests", async () => {
  const { world, chat, model, local } = await sceneWithLocal({
    server: "openrouter",
    vision: true,
  });
  const image = png("chart", 100_000);
  model.script({ calls: [LIST] }, "From Claude");
  await chat.ask("see this", "From Claude", { files: [image] });

  await chat.ask("!model local/qwen", "There is no model named local/qwen");
  await chat.ask("!model local/qwen3", "now uses local/qwen3");
  local.script(
    { calls: [LIST], reasoning: "A secret" },
    { text: "From Qwen", reasoning: "A secret" },
  );
  await chat.ask("and you?", "From Qwen");
  expect(turnsOf(local)[0].raw).toContain(image.bytes.toString("base64"));
  expect(turnsOf(local)[0].text).toMatch(/see this.*Nothing is scheduled.*From Claude/s);

  await chat.ask("!model default", "now uses claude");
  await chat.ask("back", "You said: back");
  expect(lastTurn(world).raw).toContain('"type":"thinking"');
  expect(lastTurn(world).text).toMatch(/From Claude.*Nothing is scheduled.*From Qwen/s);
  expect(filesSent(world)).toEqual(described([image]));
  await chat.ask("!retry local/qwen3", "Answering again");
  await chat.driver.until(() => chat.messages().find(({ text }) => text === "Local: back"));
  expect(JSON.stringify([chat.messages(), model.requests])).not.toContain("A secret");
});

test("a small model's broken calls are told to it, and break no later turn on Claude", async () => {
  const { world, chat, local } = await sceneWithLocal({ server: "ollama" });
  await chat.ask("!model local/qwen3", "now uses");
  const withId = (id) => ({ ...LIST, id });
  local.script(
    { calls: ["call_0", "call_0", "", "functions.schedule:0"].map(withId), usage: false },
    {
      calls: [withId("call_0"), { name: "schedule", json: '{"action":"li' }, { name: "no such!" }],
    },
    { text: "Done", usage: false },
  );
  await chat.ask("go", "Done");
  expect(turnsOf(local)[2].text).toMatch(/not a valid JSON object.*no tool named "no such!"/s);
  await chat.ask("!model default", "now uses");
  await chat.ask("back", "You said: back");
  expect(results(world).map(({ isError }) => isError)).toEqual([
    ...Array(5).fill(false),
    true,
    true,
  ]);
});

test("with only Ollama, titles, workers and summaries use it, and nothing is cut in silence", async () => {
  const local = await startLocal({ server: "ollama", window: 4096, models: ["qwen3", "org/tiny"] });
  const { chat, model, engine } = await scene({
    config: {
      providers: { local: { api: "openai", baseUrl: local.url } },
      model: { id: "local/qwen3", apiKey: undefined, baseUrl: undefined },
      workers: worker("reader", [], { model: "local/org/tiny" }),
    },
  });
  await chat.ask("!model claude-opus-5-6", "There is no model named");
  local.script(call("reader", { input: "read" }), "A long result. ".repeat(2000), "Read");
  await chat.ask("read it", "Read");
  expect(turnsOf(local).map(({ body }) => body.model)).toEqual(["qwen3", "org/tiny", "qwen3"]);
  expect(turnsOf(local)[2].text).toMatch(/A long result.*The rest is left out/s);

  for (let turn = 0; turn < 6; turn++)
    await chat.ask(`${"word ".repeat(300)}${turn}.`, ` ${turn}.`);
  await chat.next("Compacted");
  await engine.idle();
  expect(turnsOf(local).at(-1).text).toContain("A summary.");
  expect(local.requests.map(({ purpose }) => purpose)).toContain("title");
  expect(model.requests).toEqual([]);
});

test("a slash without a provider's name before it is part of the id", async () => {
  const local = await startLocal();
  const { chat, model } = await scene({
    model: { models: ["org/model", "claude-haiku-5-5"] },
    config: {
      providers: { local: { api: "openai", baseUrl: local.url } },
      model: { id: "org/model" },
    },
  });
  await chat.ask("hi", "You said: hi");
  expect(model.requests[0].body.model).toBe("org/model");
});

test("a model of a provider that is added while running waits for the restart", async () => {
  const { world, chat } = await scene();
  const providers = { late: { api: "openai", baseUrl: (await startLocal()).url } };
  await world.reconfigure({ providers, model: { id: "late/qwen3" } });
  await chat.ask("hi", "You said: hi");
  expect(JSON.stringify(world.logs)).toContain("providers.late");
});

test("a conversation whose provider has left the config is sent to no other unasked", async () => {
  const providers = { local: { api: "openai", baseUrl: (await startLocal()).url } };
  const world = await startWorld({ config: { providers } });
  const chat = world.direct("telegram");
  await chat.ask("/model local/qwen3", "now uses");
  await chat.ask("first words");
  await world.stop();
  world.configure({ providers: undefined });
  await world.start();
  await chat.ask("private words", "the provider local has left the config. Send /model default");
  expect(turnsOf(world.model)).toEqual([]);
  await chat.ask("/model default", "now uses");
  await chat.ask("last words");
});
