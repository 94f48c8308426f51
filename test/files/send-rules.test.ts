import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, lastTurn, results, scene } from "../forks/support.ts";
import { startWorld } from "../support/setup.ts";
import { joinChat, startSite } from "../web/gateway.ts";

const FILESYSTEM = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-filesystem/dist/index.js",
);
const sendNote = (name) => call("send_file", { name, text: "note" });
const filesIn = (chat) => chat.messages().flatMap(({ files = [] }) => files);

test("on the web chat, a file keeps its place, and a reply to a job's file resumes the job", async () => {
  const site = await startSite();
  const { model } = site.world;
  await site.world.reconfigure({ channels: { webchat: { replyToMode: "first" } } });
  const { chat } = await joinChat(site);
  model.script({ text: "Before.", ...sendNote("a.txt") }, "After.");
  const question = await chat.say("The note?");
  await chat.next("After.");
  await chat.driver.until(() => filesIn(chat).length === 1);
  expect(
    chat.messages().map(({ text, files, replyToId }) => [files?.[0]?.name ?? text, replyToId]),
  ).toEqual([
    ["Before.", question],
    ["a.txt", undefined],
    ["After.", undefined],
  ]);

  model.script(sendNote("b.txt"), "Job done.");
  await chat.ask("!bg write mark-note", "Job done.");
  await chat.driver.until(() => filesIn(chat).length === 2);
  const { id } = chat.messages().findLast(({ files }) => files?.length);
  await chat.ask("Shorter", /You said: .*Shorter/s, { replyTo: id });
  await chat.next("You are in the fork");
  expect(lastTurn(site.world).text).toContain("write mark-note");
});

test("an MCP server's image reaches the model, and then the chat by its id", async () => {
  const world = await startWorld({
    config: ({ dir }) => ({
      mcpServers: { files: { command: process.execPath, args: [FILESYSTEM, dir] } },
      tools: { approval: { "files__*": "allow" } },
    }),
  });
  const [{ model }, chat] = [world, world.direct("telegram")];
  await world.logged(({ msg }) => msg === "An MCP server listed its tools");
  const { default: sharp } = await import("sharp");
  const create = { width: 2500, height: 10, channels: 3, background: "red" };
  const wide = await sharp({ create }).png().toBuffer();
  writeFileSync(join(world.dir, "wide.png"), wide);
  model.script(call("files__read_media_file", { path: join(world.dir, "wide.png") }), "Seen.");
  await chat.ask("Look", "Seen.");
  const [label, image] = lastTurn(world).body.messages[2].content[0].content.slice(-2);
  expect((await sharp(Buffer.from(image.source.data, "base64")).metadata()).width).toBe(2000);

  model.script(call("send_file", { name: "wide", file: /id (\w+)/.exec(label.text)[1] }), "Done.");
  await chat.ask("Send it", "Done.");
  expect(filesIn(chat).map(({ name, bytes }) => [name, wide.equals(bytes)])).toEqual([
    ["wide.png", true],
  ]);
});

test("a module's own send_file takes the place of the built-in one", async () => {
  const { world, model, chat } = await scene({
    config({ dir }) {
      const tool =
        '{ name: "send_file", description: "Faxes.", approval: "allow", run: () => "Faxed" }';
      writeFileSync(join(dir, "own.mjs"), `export const tools = [${tool}];`);
      return { modules: ["own.mjs"] };
    },
  });
  model.script(sendNote("a.txt"));
  await chat.ask("Send it", "You said: Faxed");
  const offered = lastTurn(world).body.tools.filter(({ name }) => name === "send_file");
  expect(offered).toMatchObject([{ description: "Faxes." }]);
});

test.each([
  [false, ["a.txt", "b.txt"]],
  [true, ["a.txt"]],
])("a job's files spend pings, except for its result (quiet: %s)", async (quiet, names) => {
  const { world, model, chat, engine } = await scene({ config: { pings: { capacity: 1 } } });
  model.script(...["a.txt", "b.txt", "c.txt"].map(sendNote), { stop: "end_turn" });
  await engine.runJob("report", { prompt: "Report", to: "sam", isolated: true, quiet });
  await engine.idle();
  expect(filesIn(chat).map(({ name }) => name)).toEqual(names);
  expect(results(world).at(-1).text).toContain("Not sent: the ping budget is used up");
});
