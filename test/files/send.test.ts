import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import type { World } from "../support/world.ts";
import { call, directFromNow, lastResult, lastTurn, shareWorld, worker } from "../tools/support.ts";
import { fixture, upload } from "./support.ts";

const CSV = "Artikel;Preis\nKäse;4,50\n";
const DOT = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const APPS = ["telegram", "discord", "slack"] as const;

let world: World;
shareWorld(
  {
    apps: [...APPS],
    config: {
      modules: [fileURLToPath(new URL("send-module.mjs", import.meta.url))],
      channels: Object.fromEntries(APPS.map((app) => [app, { replyToMode: "first" }])),
      workers: worker("artist", ["make", "send_file"]),
    },
  },
  (opened) => {
    world = opened;
  },
);

const sendCsv = (more = {}) => call("send_file", { name: "prices.csv", text: CSV, ...more });
const make = (...files) => call("make", { files });
const attached = (name, bytes, more = {}) => ({ name, base64: bytes.toString("base64"), ...more });
const filesIn = (chat) =>
  chat
    .messages()
    .flatMap(({ files = [] }) => files)
    .map(({ name, bytes, shownAs }) => ({ name, bytes: Buffer.from(bytes), shownAs }));
const idIn = (request, name) => new RegExp(`\\[File "${name}", id (\\w+)`).exec(request.text)?.[1];

/** Has the model's next reply send the file of that name, by the id that it was told. */
function sendById(name, as = name) {
  world.model.respondWith((request) => {
    if (request.purpose !== "turn") return undefined;
    world.model.respondWith(undefined);
    world.model.script("Done.");
    return call("send_file", { name: as, file: idIn(request, name) });
  });
}

describe.each(APPS)("on %s", (app) => {
  test("text, a file and more text arrive in order, and only the first is a reply", async () => {
    const sam = world.group(app);
    world.model.script({ text: "Before.", ...sendCsv({ caption: "The **list**" }) }, "After.");
    const question = await sam.say("Prices?");
    await sam.next("After.");
    const messages = sam.messages();
    expect(messages.map((message) => sam.read(message))).toEqual(["Before.", "The list", "After."]);
    expect(messages[1].files).toHaveLength(1);
    expect(filesIn(sam)).toEqual([
      { name: "prices.csv", bytes: Buffer.from(CSV), shownAs: "document" },
    ]);
    // On Slack a reply is a thread, and the whole answer goes into it.
    if (app === "slack") {
      expect(messages.map(({ place }) => place.threadId)).toEqual([question, question, question]);
    } else {
      expect(messages.map(({ replyToId }) => replyToId)).toEqual([question, undefined, undefined]);
    }
  });

  test("a reply to a job's file resumes the job", async () => {
    const sam = directFromNow(world, app, 2);
    await world.reconfigure({ channels: { [app]: { replyToModeByChatType: { direct: "off" } } } });
    world.model.script(make(attached("chart.png", DOT, { send: true })), { stop: "end_turn" });
    await sam.say("!bg draw mark-chart");
    const chart = await sam.driver.until(() => sam.messages().find(({ files }) => files?.length));
    expect(filesIn(sam)).toEqual([{ name: "chart.png", bytes: DOT, shownAs: "image" }]);
    await sam.ask("Make it blue", /You said: .*Make it blue/s, { replyTo: chart.id });
    await sam.next("You are in the fork");
    expect(lastTurn(world).text).toMatch(/draw mark-chart.*"chart.png", id \w+, sent/s);
    expect(sam.messages().filter(({ text }) => text.includes("nothing to say"))).toEqual([]);
  });
});

test("a file that comes first takes the one reply, and is an answer by itself", async () => {
  const sam = world.group("discord");
  world.model.script(sendCsv(), sendCsv({ name: "again.csv" }), { stop: "end_turn" });
  const question = await sam.say("Prices?");
  await sam.driver.until(() => filesIn(sam).length === 2);
  expect((await sam.settle()).map(({ replyToId }) => replyToId)).toEqual([question, undefined]);
});

test("a caption that is too long goes ahead of its file", async () => {
  const sam = world.group("telegram");
  const caption = `${"word ".repeat(300)}end`;
  world.model.script(sendCsv({ caption }), "Done.");
  await sam.ask("Prices?", "Done.");
  expect(sam.messages().map(({ text, files }) => [text, files?.length ?? 0])).toEqual([
    [caption, 0],
    ["", 1],
    ["Done.", 0],
  ]);
});

test("the model reads a tool's files, and sends one as the tool gave it", async () => {
  const sam = world.group("discord");
  const workbook = fixture("budget.xlsx");
  const blob = Buffer.from([0, 1, 2, 0xff, 0, 0xfe]);
  world.model.script(
    make(
      attached("/srv/out/chart.png", DOT),
      attached("budget.xlsx", workbook),
      attached("a.bin", blob),
    ),
  );
  sendById("budget.xlsx", "2025");
  await sam.ask("The budget?", "Done.");
  expect(filesIn(sam)).toEqual([{ name: "2025.xlsx", bytes: workbook, shownAs: "document" }]);
  const blocks = lastTurn(world).body.messages[2].content[0].content;
  expect(blocks.map(({ text, source }) => text ?? source.data)).toEqual([
    expect.stringMatching(/^Made\.\n\[You cannot read "a.bin".*\n\[File "a.bin", id \w+\]$/),
    expect.stringMatching(/^\[File "chart.png", id \w+\]$/),
    DOT.toString("base64"),
    expect.stringMatching(/^\[File "budget.xlsx", id \w+\]$/),
    expect.stringMatching(/\| *---/),
  ]);
});

test("a person's file can be sent back, but not from another conversation or by a worker", async () => {
  const sam = world.group("discord");
  sendById("dot.png");
  await sam.ask("Send it back", "Done.", { files: [upload("dot.png", DOT)] });
  expect(filesIn(sam)).toEqual([{ name: "dot.png", bytes: DOT, shownAs: "image" }]);
  const send = call("send_file", { name: "dot.png", file: idIn(lastTurn(world), "dot.png") });

  const other = world.group("discord");
  world.model.script(send);
  await other.ask("Send that", "Not sent: This conversation has no file with the id");
  world.model.script(call("artist", { input: "Send it" }), send);
  await sam.ask("Again", "Not sent: This conversation has no file with the id");
  expect([filesIn(other).length, filesIn(sam).length]).toEqual([0, 1]);
});

test("a worker's file can be sent by its caller", async () => {
  const sam = world.group("discord");
  world.model.script(call("artist", { input: "Draw" }), make(attached("art.png", DOT)), "Drawn.");
  sendById("art.png");
  await sam.ask("Draw", "Done.");
  expect(filesIn(sam)).toEqual([{ name: "art.png", bytes: DOT, shownAs: "image" }]);
});

test("a tool's text file loses the gateway's secrets", async () => {
  const sam = world.group("discord");
  const env = Buffer.from(`KEY=${world.model.apiKey}\n`);
  world.model.script(make(attached("env.txt", env, { send: true })), "Done.");
  await sam.ask("Settings?", "Done.");
  expect(String(filesIn(sam)[0].bytes)).toMatch(/^KEY=\S+\n$/);
  expect(filesIn(sam)[0].bytes + lastTurn(world).text).not.toContain(world.model.apiKey);
});

test.each([
  ["a path", () => call("send_file", { name: "a", file: world.configFile }), "Paths and links"],
  ["neither text nor file", () => call("send_file", { name: "a.txt" }), "Give either"],
  ["text as a PDF", () => sendCsv({ name: "a.pdf" }), "Text cannot make a .pdf file"],
  ["an empty file", () => make({ name: "a.csv", send: true }), "a.csv is empty"],
  [
    "too large a file",
    () => make({ name: "big.bin", size: 30 * 2 ** 20, send: true }),
    "big.bin is too large (30 MB). The limit on discord is",
  ],
  ["a wrong call of attach", () => make({ name: "a", path: "b" }), 'attach got an invalid "path"'],
])("%s gives the model an error, and sends nothing", async (_, reply, cause) => {
  const sam = world.group("discord");
  world.model.script(reply(), "Sorry.");
  await sam.ask("Send it", "Sorry.");
  expect(lastResult(world)).toMatchObject({
    is_error: true,
    content: expect.stringContaining(cause),
  });
  expect(filesIn(sam)).toEqual([]);
});

test("a file that the platform refuses is reported in the chat, and the answer goes on", async () => {
  const sam = world.group("discord");
  sam.driver.failNext({ kind: "forbidden" });
  world.model.script(sendCsv(), "Here it is.");
  const question = await sam.say("Prices?");
  expect((await sam.next("Here it is.")).replyToId).toBe(question);
  await sam.next("I could not send “prices.csv”.");
});

// test/recovery/uploads.test.ts has the same for Discord.
describe("a kill on Slack leaves one copy", () => {
  const app = "slack";

  async function killOnce(hasHappened) {
    const sam = world.group(app);
    world.model.script(sendCsv(), "After.");
    const killed = sam.driver.until(() => hasHappened(sam) && world.child.process.kill("SIGKILL"));
    await sam.say("Prices?");
    await killed;
    await world.child.exited;
    world.apps[app].stallUploads(false);
    // The kill may have cut off the model call that took the scripted answer.
    world.model.respondWith(({ lastText }) =>
      lastText.startsWith("Sent.") ? "After." : undefined,
    );
    await world.start();
    await sam.next("After.");
    world.model.respondWith(undefined);
    expect((await sam.settle()).map(({ files }) => files?.[0]?.name)).toEqual([
      "prices.csv",
      undefined,
    ]);
  }

  test("during the upload", async () => {
    world.apps[app].stallUploads();
    await killOnce(() => world.apps[app].stalledUploads() > 0);
  });

  test("when the file has arrived and its receipt has not", async () => {
    world.apps[app].failNext({ kind: "reset-after" });
    await killOnce((sam) => filesIn(sam).length > 0);
  });
});
