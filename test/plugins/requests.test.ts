/** The host's side of requests, late failures, limits and reply threads, with a toy plugin in process. */
import { request } from "node:http";
import { Engine } from "@forkline/core";
import { accountsOf, createGateway, createLog, loadConfig } from "@forkline/gateway";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { SIGNATURE, startToy, toyPlugin } from "../conformance/toy.ts";
import { World } from "../support/world.ts";

const toy = startToy();
const DIRECT = { chatId: "sam", chatType: "direct" };
const ROOM = { chatId: "room", chatType: "group" };
const log = createLog({ level: "error", format: "json", secrets: [], destination: { write() {} } });
let world: World;
let gateway: Awaited<ReturnType<typeof createGateway>>;
let address: string;

beforeAll(async () => {
  const people = { sam: { owner: true, identities: ["irc:sam"] } };
  const channels = { irc: { host: "127.0.0.1", nick: "bot", replyToMode: "first" } };
  world = await World.open({
    apps: [],
    config: { people, channels, http: { port: 0, token: "the-token" } },
  });
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  // The toy stands in for the channel's plugin. It leaves waiting for storage to the host.
  config.plugins.set("irc", toyPlugin("webhook", "does not wait", { requestBytes: 2000 }));
  config.accounts[0].settings = toy.settings;
  gateway = await createGateway(config, { log });
  world.onClose = gateway.stop;
  address = `${gateway.url}/channels/irc/default`;
  toy.setWebhook(address);
});
afterAll(() => world.close());

/** Gives the question's id, and the messages that it led to. */
async function ask(text, rest = {}) {
  const from = toy.messages().length;
  const id = await toy.say({ place: DIRECT, from: "sam", text, mention: true, ...rest });
  await gateway.engine.idle();
  return { id, answers: toy.messages().slice(from) };
}
const stored = () => gateway.store.count("inbox", {});
const eventOf = (id, text = "hello") => ({
  message: { id, place: DIRECT, sender: { id: "sam", name: "Sam" }, text },
});

describe("a request", () => {
  test("is stored before its response, and answered once however often it comes", async () => {
    const [before, sent] = [await stored(), toy.messages().length];
    expect((await toy.post(eventOf("twice"))).status).toBe(200);
    expect(await stored()).toBe(before + 1);
    await toy.post(eventOf("twice"));
    await gateway.engine.idle();

    // After a week the inbox has forgotten the message.
    await gateway.store.commit([{ op: "remove", table: "inbox", id: "irc/default/sam#twice" }]);
    await toy.post(eventOf("twice"));
    await gateway.engine.idle();
    expect(await stored()).toBe(before);
    expect(toy.messages().slice(sent)).toMatchObject([{ text: expect.stringContaining("hello") }]);
  });

  test("gets 503 if it cannot be stored, though the plugin said 200", async () => {
    vi.spyOn(gateway.store, "commit").mockRejectedValueOnce(new Error("The disk is full"));
    expect((await toy.post(eventOf("unlucky"))).status).toBe(503);
    expect((await toy.post(eventOf("unlucky"))).status).toBe(200);
    await gateway.engine.idle();
  });

  test("stores nothing if it is forged, too large, malformed or for no account", async () => {
    const before = await stored();
    const post = (url, body) => fetch(url, { method: "POST", headers: SIGNATURE, body });
    const sound = JSON.stringify(eventOf("refused"));
    const responses = [
      await toy.post(eventOf("refused"), {}),
      await toy.post(eventOf("refused", "a".repeat(2000))),
      await post(address, "{"),
      await post(address.replace("default", "other"), sound),
      await post(address.replace("irc", "__proto__"), sound),
    ];
    expect(responses.map(({ status }) => status)).toEqual([401, 413, 500, 404, 404]);
    expect(await stored()).toBe(before);
  });

  test("may come by a public name and to a subpath, while the console refuses that name", async () => {
    const statusOf = (url) =>
      new Promise((resolve) => {
        const options = { method: "POST", headers: { ...SIGNATURE, host: "bot.example.org" } };
        request(url, options, (response) => resolve(response.resume().statusCode)).end(
          JSON.stringify(eventOf("public")),
        );
      });
    expect(await statusOf(`${address}/events`)).toBe(200);
    expect(await statusOf(`${gateway.url}/`)).toBe(403);
    await gateway.engine.idle();
  });

  test("is stored by a gateway that does not hold the account, and answered by the one that does", async () => {
    const { store, config, engine } = gateway;
    const accounts = accountsOf(config(), log);
    const other = new Engine({ config: config().core, store, accounts, log, model: undefined });
    onTestFinished(
      other.events.on("inboxItemDue", (event) => engine.events.emit("inboxItemDue", event)),
    );
    const init = {
      method: "POST",
      headers: SIGNATURE,
      body: JSON.stringify(eventOf("far", "afar")),
    };
    const outcome = await other.handleRequest("irc/default", new Request(address, init));
    expect(outcome).toMatchObject({ kind: "answered", response: { status: 200 } });
    await engine.idle();
    expect(toy.messages().at(-1).text).toContain("afar");
  });
});

test("a late failure is listed with its reason, and a retry sends the part again", async () => {
  const [answer] = (await ask("a lost answer")).answers;
  for (const id of [answer.id, answer.id, "unknown"]) await toy.failLater(DIRECT, id);
  await gateway.engine.idle();
  const failed = await gateway.store.find("parts", { state: "failed" });
  expect(failed).toMatchObject([{ plain: answer.text, failure: "The phone is switched off." }]);

  await fetch(`${gateway.url}/api/failures/${failed[0].id}/retry`, {
    method: "POST",
    headers: { authorization: "Bearer the-token" },
  });
  await gateway.engine.idle();
  expect(toy.messages().slice(-2)).toMatchObject([answer, { ...answer, id: expect.any(String) }]);
  expect(await gateway.store.count("parts", { state: "failed" })).toBe(0);
});

test.each([
  ["within the limits", "Go?", ["A", "B", "C"], true],
  ["with too many options", "Go?", ["A", "B", "C", "D"], false],
  ["with too long a label", "Go?", ["A", "B".repeat(21)], false],
  ["with too long a text", "Go? ".repeat(30), ["A", "B"], false],
])("a question %s: buttons only if they fit, else numbers that count", async (name, ...rest) => {
  const [message, buttons, fits] = rest;
  const place = { chatId: name, chatType: "group" };
  world.model.script({ calls: [{ name: "ping_user", input: { message, buttons } }] }, "Asked.");
  const question = (await ask("/bg Ask me", { place })).answers.at(-1);
  expect(question.buttons).toEqual(fits ? buttons : undefined);
  if (fits) return;
  expect(question.text).toContain(`(2) ${buttons[1]}`);
  const { answers } = await ask("2", { place, replyTo: question.id });
  expect(answers.at(-1).text).toBe(`You said: ${buttons[1]}`);
});

test("a file of a type that the channel lacks gives the model an error", async () => {
  world.model.script(
    { calls: [{ name: "send_file", input: { name: "a.csv", text: "a,b" } }] },
    "No.",
  );
  const { answers } = await ask("Send a table");
  expect(answers.filter(({ files }) => files)).toEqual([]);
  expect(JSON.stringify(world.model.requests.at(-1))).toContain("takes only application/pdf");
});

describe("with quotes and threads together", () => {
  test.each([
    ["off", [false, false]],
    ["first", [true, false]],
    ["all", [true, true]],
  ])(
    "under %s, an answer stays where it was asked, and quotes as the mode says",
    async (mode, quotes) => {
      const { id: root } = await ask(`/threading ${mode}`, { place: ROOM });
      for (const place of [ROOM, { ...ROOM, threadId: root }]) {
        world.model.script("word ".repeat(150));
        const { id, answers } = await ask("A long one", { place });
        expect(answers.map((answer) => answer.place)).toEqual([place, place]);
        expect(answers.map(({ replyToId }) => replyToId === id)).toEqual(quotes);
      }
    },
  );

  test("a thread in a direct chat goes on with that chat's conversation", async () => {
    const [answer] = (await ask("My word is quince.")).answers;
    await ask("And my number is 4711.");
    await ask("In a thread", { place: { ...DIRECT, threadId: answer.id } });
    expect(JSON.stringify(world.model.requests.at(-1))).toContain("4711");
  });
});
