/** Conversations with a real model on llama.cpp, through the built command and both of its APIs. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { World } from "../support/world.ts";
import { png } from "../tools/files.ts";
import { startLlama, WINDOW } from "./llama.ts";

const CAPITAL = "What is the capital of France? Answer in one sentence.";
/** The prompt holds the time, so the model's words vary. They do stay on the subject. */
const ON_SUBJECT = /Paris|France/;
/** This tokenizer takes a token for each digit and each space. */
const digits = (tokens) => "1 2 3 4 5 ".repeat(tokens / 10);

let llama: Awaited<ReturnType<typeof startLlama>>;
let world: World;
beforeAll(async () => {
  llama = await startLlama();
  const providers = {
    local: { api: "openai", baseUrl: `${llama.url}/v1` },
    messages: { api: "anthropic", baseUrl: llama.url },
  };
  // The emulator of Claude writes the titles, which would only cost time here.
  const model = { id: "local/smol", small: "claude-haiku-5-5", maxTokens: 100 };
  world = await World.open({ config: { providers, model } });
  await world.start();
});
afterAll(async () => {
  llama?.stop();
  await world?.close();
});

const contextOf = async (chat) => {
  const { text } = await chat.ask("!status", "Context:");
  return Number(/about ([\d,]+) tokens/.exec(text)[1].replace(",", ""));
};

test.each(["local", "messages"])(
  "through %s: an answer streams, stops, and has a history",
  async (provider) => {
    const chat = world.group("telegram");
    await chat.ask(`!model ${provider}/smol`, "now uses");
    await chat.ask(CAPITAL, ON_SUBJECT);
    await chat.settle();
    const afterOneTurn = await contextOf(chat);
    await chat.ask(CAPITAL, ON_SUBJECT);
    await chat.settle();
    expect(await contextOf(chat)).toBeGreaterThan(afterOneTurn);

    // The story has to last until it is stopped.
    await world.reconfigure({ model: { maxTokens: 400 } });
    const preview = await chat.ask("Write a long story about a dragon.", /\w+ \w+/);
    expect((await llama.slot()).is_processing).toBe(true);
    await chat.ask("!stop", "Stopped.");
    await expect.poll(llama.slot, { timeout: 60_000 }).toMatchObject({ is_processing: false });
    expect(JSON.stringify((await llama.slot()).next_token)).toMatch(/"has_next_token":true/);
    expect(chat.messages().find(({ id }) => id === preview.id).text).toContain(
      preview.text.slice(0, 8),
    );
    await world.reconfigure({ model: { maxTokens: 100 } });
    await chat.ask("!usage", new RegExp(`through ${provider}: [1-9]`));
  },
);

// So small a model seldom ends a summary by itself. The conversation has to go on either way.
test.each([
  ["local/smol", /^Compacted|^Could not compact/],
  ["claude-haiku-5-5", /^Compacted/],
])(
  "a conversation that fills the window goes on, with %s to summarise it",
  async (model, notice) => {
    await world.reconfigure({ compaction: { model } });
    const chat = world.group("telegram");
    await chat.ask("!status", `compacts at ${Math.floor(WINDOW * 0.8)}`);
    await chat.say(`${"We like long walks in the park. ".repeat(60)}Say hello.`);
    await chat.settle();
    await chat.ask(`${"It is a fine day. ".repeat(35)}Say hello.`, notice);
    await chat.settle();
    await chat.ask(CAPITAL, ON_SUBJECT);
    expect((await chat.settle()).filter(({ text }) => text.includes("too long"))).toEqual([]);
  },
);

test.each(["local", "messages"])(
  "through %s: an overflow is named, and the next turn works",
  async (provider) => {
    const chat = world.group("telegram");
    await chat.ask(`!model ${provider}/smol`, "now uses");
    await chat.ask(digits(WINDOW + 100), "too long");
    await chat.ask(CAPITAL, ON_SUBJECT);
    await chat.settle();
  },
);

test("it answers as the fallback for an overloaded Claude, with an image in the chat", async () => {
  await world.reconfigure({ model: { fallback: ["local/smol"] } });
  const chat = world.group("telegram");
  await chat.ask("!model claude-sonnet-5-6", "now uses");
  world.model.script({ calls: [{ name: "schedule", input: { action: "list" } }] }, "A cat.");
  await chat.ask("What is this?", "A cat.", { files: [png("cat")] });
  world.model.respondWith(() => ({ status: 529, retryAfter: 0 }));
  await chat.ask(CAPITAL, ON_SUBJECT);
  await chat.next("the fallback model local/smol");
});

test("doctor reads the window and the inputs from the server", async () => {
  const { stdout } = await world.cli("doctor");
  expect(stdout).toMatch(/local\/smol is available, with a window of 1,024 tokens. Inputs: text\./);
  expect(stdout).toContain("local/smol takes no tools");
});
