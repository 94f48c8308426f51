import { expect, test } from "vitest";
import { SPEND_LIMIT } from "../../packages/models/test/emulator.ts";
import { call, current, HOUR, MINUTE, saying, scene } from "../forks/support.ts";
import { gate } from "../support/setup.ts";
import { described, filesSent, png } from "../tools/files.ts";
import { healthOf, startSite } from "../web/gateway.ts";
import { BUSY, NOTICE, sceneWithLocal, startLocal, turnsOf } from "./support.ts";

const remind = (prompt) =>
  call("schedule", { action: "add", prompt, at: new Date(Date.now() + HOUR).toISOString() });

test("a fallback answers through the built command, says so once, and shows in health", async () => {
  const apiKey = "the-local-servers-key";
  const local = await startLocal({ apiKey });
  const site = await startSite({
    apps: ["telegram"],
    config: {
      providers: { local: { api: "openai", baseUrl: local.url, apiKey } },
      model: { fallback: "local/qwen3" },
    },
  });
  const { world } = site;
  const chat = world.direct("telegram");
  world.model.respondWith(() => BUSY);
  await chat.ask("one", "Local: one");
  await chat.next(NOTICE);
  await chat.ask("two", "Local: two");
  await local.until(() => local.requests.some(({ purpose }) => purpose === "title"));
  await chat.ask("!usage", /Today: (.+)\nOf that, through local: \1/);
  await chat.ask("!model", /Fallback: local\/qwen3\.\nProviders: local\./);
  expect(saying(chat, NOTICE)).toHaveLength(1);
  expect(world.model.requests).toHaveLength(3);
  expect(await healthOf(site)).toMatchObject({
    model_up: 0,
    failing: [{ part: "model", reason: expect.stringContaining("529"), fallback: "local/qwen3" }],
  });

  local.respondWith(() => ({ status: 400, message: `Bad ${apiKey}` }));
  await chat.ask("three", /No model could answer.*claude.*529.*local\/qwen3.*Bad/s);
  expect(JSON.stringify([world.logs, chat.messages()])).not.toContain(apiKey);
  expect(JSON.stringify([local.headers, local.requests])).not.toContain(world.model.apiKey);
});

test("every kind of outage falls back, and Claude is back after a minute", async () => {
  const { chat, model, pass } = await sceneWithLocal();
  const noCredit = { status: 400, message: "Your credit balance is too low" };
  const outages = [BUSY, { status: 401 }, noCredit, SPEND_LIMIT, { status: 429, retryAfter: 30 }];
  for (const [index, outage] of outages.entries()) {
    model.respondWith(() => outage);
    await chat.ask(`down ${index}`, `Local: down ${index}`);
    await chat.next(NOTICE);
    model.respondWith(undefined);
    await pass(MINUTE);
    await chat.ask(`up ${index}`, `You said: up ${index}`);
  }
});

test("a short failure, a bad request, a refusal and a person's limit do not fall back", async () => {
  const { world, chat, model, local } = await sceneWithLocal();
  model.script(BUSY, "Fine", { status: 400, message: "Odd" }, { stop: "refusal" });
  for (const answer of ["Fine", "Odd", "declined"]) await chat.ask("hi", answer);
  await world.reconfigure({ limits: { dailyTokensPerPerson: 1 } });
  await chat.ask("hi", "today's limit");
  expect(local.requests).toEqual([]);
});

test("fallbacks are tried in order, on the same provider too", async () => {
  const fallback = ["claude-haiku-5-5", "local/qwen3"];
  const { chat, model, local } = await sceneWithLocal({}, { model: { fallback } });
  model.respondWith(({ body }) => (body.model.includes("sonnet") ? BUSY : undefined));
  await chat.ask("one", "You said: one");
  await chat.next("the fallback model claude-haiku-5-5");
  await chat.ask("two", "You said: two");
  expect(local.requests).toEqual([]);
  model.respondWith(() => BUSY);
  await chat.ask("three", "Local: three");
  await chat.next(NOTICE);
  // A skipped model still gets its turn when nothing else answers.
  local.respondWith(() => ({ status: 503, retryAfter: 0 }));
  model.respondWith(undefined);
  await chat.ask("four", "You said: four");
});

test("a fallback takes over a tool loop and a streamed answer, over the same preview", async () => {
  const { chat, model, local, engine } = await sceneWithLocal();
  const { hold, release } = gate();
  model.script(remind("Tea"), {
    deltas: ["Claude began ", "and"],
    hold,
    holdAfter: 1,
    cutAfter: 1,
    cutBy: "error",
  });
  model.respondWith(() => BUSY);
  local.script("It is set.");
  const preview = await chat.ask("remind me", "Claude began");
  release();
  await chat.next(NOTICE);
  await engine.idle();
  expect(current(chat, preview).text).toBe("It is set.");
  expect(chat.messages()).toHaveLength(2);
  expect(turnsOf(local)[0].body.messages.at(-1)).toMatchObject({
    role: "tool",
    content: expect.stringContaining("Scheduled"),
  });
  expect(await engine.context.store.count("timers", { kind: "schedule" })).toBe(1);
});

test("a small, text-only fallback leaves the conversation whole for Claude", async () => {
  const { world, chat, model, local, pass } = await sceneWithLocal({
    server: "ollama",
    window: 4096,
  });
  for (const mark of ["first", "second", "third", "fourth"]) {
    model.script(`Noted the ${mark}. ${"word ".repeat(700)}`);
    await chat.ask(mark, `Noted the ${mark}`);
  }
  model.respondWith(() => BUSY);
  await chat.ask("see this", "Local: see this", { files: [png("cat")] });
  const [{ text }] = turnsOf(local);
  expect(text).toMatch(/Earlier messages are left out.*Noted the fourth.*"cat.png" is left out/s);
  expect(text).not.toContain("Noted the first");

  model.respondWith(undefined);
  await pass(MINUTE);
  await chat.ask("and now?", "You said: and now?");
  expect(turnsOf(model).at(-1).text).toMatch(/Noted the first.*Local: see this/s);
  expect(filesSent(world)).toEqual(described([png("cat")]));
});

test("a reminder that can reach no model stays listed, and comes late", async () => {
  const { chat, model, pass } = await scene();
  model.script(remind("Call Mum"), "Set");
  await chat.ask("remind me", "Set");
  model.respondWith(() => BUSY);
  await pass(HOUR + 1000);
  await pass(45 * MINUTE);
  await chat.ask("!jobs", /Call Mum \(late: no model could be reached/);
  model.respondWith(() => "Time to call Mum");
  await pass(2 * MINUTE);
  await chat.next(/^This is late: it was due .*Time to call Mum$/s);
  await chat.ask("!jobs", "No jobs");
  expect(saying(chat, "did not finish")).toEqual([]);
});

test("a waiting job ends after an hour or on /stop, and a refused key is told at once", async () => {
  const { chat, model, pass } = await scene();
  model.respondWith(() => BUSY);
  await chat.ask("!bg first", /./);
  await pass(59 * MINUTE);
  await chat.ask("!jobs", "first (late");
  await pass(MINUTE);
  await chat.next(/“first” did not finish.*529/);

  await chat.say("!bg second");
  await chat.ask("!jobs", "second");
  await pass(0);
  await chat.ask("!stop", "“second” did not finish. Stopped.");

  model.respondWith(() => ({ status: 401 }));
  await chat.ask("!bg third", /“third” did not finish.*key/);
});
