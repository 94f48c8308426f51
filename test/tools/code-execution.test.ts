import { serveOnLoopback } from "@forkline/testkit";
import { afterAll, expect, test } from "vitest";
import { traces } from "../erasing/support.ts";
import { fixture, upload } from "../files/support.ts";
import type { World } from "../support/world.ts";
import { file, png } from "./files.ts";
import {
  blocksIn,
  call,
  directFromNow,
  lastTurn,
  shareWorld,
  toolsIn,
  turns,
  worker,
} from "./support.ts";

const CHART = png("chart");
const runs = (text, ...files) => ({ code: { command: "python plot.py", files }, text });

const otherRequests = [];
const other = await serveOnLoopback(({ url, body, response, json }) => {
  if (!url.pathname.endsWith("/chat/completions")) return json(404, {});
  otherRequests.push(String(body));
  const chunk = {
    choices: [{ index: 0, delta: { content: "From elsewhere" }, finish_reason: "stop" }],
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
});
afterAll(other.close);

let world: World;
const config = {
  tools: { codeExecution: true },
  workers: worker("analyst", ["code_execution"]),
  providers: { local: { api: "openai", baseUrl: `${other.url}/v1`, contextWindow: 100_000 } },
};
shareWorld({ config }, (shared) => (world = shared));

async function newChat(user = 1) {
  const chat = directFromNow(world, "telegram", user);
  await chat.ask("/new", /./);
  return chat;
}

/** Has the model run code for this message, and gives the container that it ran in. */
async function run(chat, options = {}, ...made) {
  const before = world.model.containers.length;
  world.model.script(runs("Ran it", ...made));
  const files = filesIn(chat.messages()).length;
  await chat.ask("Run it", "Ran it", options);
  if (made.length > 0) await moreFilesThan(chat, files);
  const { containers } = world.model;
  return containers[before] ?? containers.find(({ id }) => id === lastTurn(world).body.container);
}

const filesIn = (messages) =>
  messages
    .flatMap(({ files = [] }) => files)
    .map((one) => [one.name, one.shownAs, Buffer.from(one.bytes)]);
const moreFilesThan = (chat, count) =>
  chat.driver.until(() => filesIn(chat.messages()).length > count);
const idOf = (name) => new RegExp(`\\[File "${name}", id (\\w+)`).exec(lastTurn(world).text)?.[1];

test("a spreadsheet goes in as it was sent, and its chart comes out as an image", async () => {
  const sam = world.direct("telegram");
  const draft = { ...png("draft"), name: "../chart.png" };
  const container = await run(sam, { files: [upload("budget.xlsx")] }, draft, CHART);
  expect(container.files).toEqual({ "budget.xlsx": fixture("budget.xlsx") });
  expect(sam.messages().map(({ text }) => text)).toEqual(["Ran it", ""]);
  expect(filesIn(sam.messages())).toEqual([["chart.png", "image", CHART.bytes]]);

  expect(await run(sam)).toBe(container);
  const [first, second] = turns(world).map(({ raw }) => raw);
  expect(second.startsWith(first.slice(0, -"]}".length))).toBe(true);
  expect(lastTurn(world).text).toMatch(/\[File "chart.png", id \w+, sent to the chat\]/);
  expect(world.model.counts.uploads).toBe(1);

  world.model.script(call("send_file", { name: "budget", file: idOf("budget.xlsx") }), "Here");
  await sam.ask("Send it back", "Here");
  expect(filesIn(sam.messages()).at(-1)).toEqual([
    "budget.xlsx",
    "document",
    fixture("budget.xlsx"),
  ]);
});

test("a fork and each person of a group get a container of their own, with the files", async () => {
  const sam = await world.thread("telegram");
  const own = await run(sam, { files: [png("photo"), png("photo", 99)] });
  const kims = await run(sam.as(2));
  expect(kims).not.toBe(own);
  expect(await run(sam)).toBe(own);

  const direct = await newChat();
  const parents = await run(direct, { files: [png("plan")] });
  await direct.ask("/fork", /fork/i);
  const forks = await run(direct);
  expect(forks).not.toBe(parents);
  expect([kims, forks].map(({ files }) => Object.keys(files))).toEqual([
    ["photo.png", "photo-2.png"],
    ["plan.png"],
  ]);
  await direct.ask("/discard", /discard/i);
  expect(await run(direct)).toBe(parents);
});

test("a lost container and a lost copy are replaced, also after a compaction", async () => {
  const sam = await newChat();
  let last = await run(sam, { files: [png("plan")] }, CHART);
  await sam.ask("One more");
  await sam.ask("/compact", /compacted/i);
  const losses = [
    () => (last.expiresAt = 0),
    () => (last.lostWith = 500),
    () => (last.expiresAt = world.model.files.length = 0),
  ];
  for (const lose of losses) {
    lose();
    const next = await run(sam);
    expect([next === last, Object.keys(next.files)]).toEqual([false, ["plan.png", "chart.png"]]);
    last = next;
  }
});

test("paused code goes on in its container, and a worker's file goes to its caller", async () => {
  const sam = await newChat();
  world.model.script({ ...runs(undefined), stop: "pause_turn" }, runs(undefined, CHART));
  const files = filesIn(sam.messages()).length;
  await sam.say("Slow one");
  await moreFilesThan(sam, files);
  expect(lastTurn(world).body.messages.at(-1).role).toBe("assistant");
  expect(lastTurn(world).body.container).toBe(world.model.containers.at(-1).id);

  world.model.script(call("analyst", { input: "Go" }), runs("Made", png("map")), runs("Seen"));
  await sam.ask("Delegate", "Seen");
  expect(idOf("map.png")).toBeDefined();
  expect(filesIn(await sam.settle()).map(([name]) => name)).not.toContain("map.png");
  expect(world.model.containers.slice(-2).map(({ files }) => Object.keys(files))).toEqual([
    ["chart.png", "map.png"],
    [],
  ]);
});

test("a file that cannot be sent is named, and the answer stands", async () => {
  const sam = await newChat();
  world.model.script(runs("Ran it", file("empty.csv", "text/csv", "")));
  await sam.ask("Run it", "Ran it");
  await sam.next("Not sent: empty.csv is empty.");
});

test("deleting and erasing remove the original, and give up the container that had it", async () => {
  const archive = (word) => file("data.bin", "application/octet-stream", `\0\0\xff\0 ${word}`);
  const kim = await newChat(2);
  world.model.script(runs("Ran it"));
  const id = await kim.say("Read this", { files: [archive("zqfirst")] });
  await kim.next("Ran it");
  expect(lastTurn(world).text).toContain("Only code can read this file");
  const container = world.model.containers.at(-1);
  await kim.ask("/forget", /forg/i, { replyTo: id });
  const next = await run(kim, { files: [archive("zqsecond")] }, png("zqmade"));
  expect([next === container, next.files]).toEqual([
    false,
    { "data.bin": archive("zqsecond").bytes },
  ]);

  expect(traces(world.dataDir, "zqsecond")).not.toEqual([]);
  expect(await world.cli("erase", "kim", "--yes")).toMatchObject({ status: 0 });
  expect(traces(world.dataDir, "zqfirst", "zqsecond", "zqmade")).toEqual([]);
  expect(world.model.files.filter(({ bytes }) => /zq(second|made)/.test(bytes))).toEqual([]);
});

test("the conversation goes on with another provider, back on Claude, and with the sandbox denied", async () => {
  const sam = await newChat();
  const container = await run(sam, { files: [upload("budget.xlsx")] }, CHART);
  await sam.ask("/model local/small", "now uses");
  await sam.ask("And you?", "From elsewhere");
  expect(otherRequests.at(-1)).toMatch(/Käse.*Ran it.*chart\.png/s);
  expect(otherRequests.at(-1)).not.toMatch(/code_execution|sandbox|container/);
  await sam.ask("/model default", "now uses");
  expect(await run(sam)).toBe(container);

  await world.reconfigure({ tools: { approval: { code_execution: "deny" } } });
  await sam.ask("Still there?");
  expect(toolsIn(lastTurn(world))).not.toContain("code_execution");
  expect(blocksIn(lastTurn(world), "container_upload", "server_tool_use")).toEqual([]);
});
