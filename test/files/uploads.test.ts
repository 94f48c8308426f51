import { expect, test } from "vitest";
import { HOUR, scene } from "../forks/support.ts";
import { sql } from "../recovery/support.ts";
import { startWorld } from "../support/setup.ts";
import { described, filesSent, MB, pdf, png } from "../tools/files.ts";
import { lastTurn, turns } from "../tools/support.ts";

const book = pdf("book", MB);

test("a later turn after a 19 MB PDF costs under 1 KB more, across a restart and in a fork", async () => {
  const world = await startWorld();
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  await kim.ask("See this");
  await kim.ask("And page two?");
  const without = lastTurn(world).raw.length;

  const large = pdf("large", 19 * MB);
  await sam.ask("See this", undefined, { files: [large] });
  await sam.settle();
  await world.stop();
  // With its bytes gone from the store, a turn that read the file would have to leave it out.
  sql(world, "DELETE FROM blobs");
  await world.start();
  await sam.ask("And page two?");
  expect(lastTurn(world).raw.length - without).toBeLessThan(1000);
  expect(filesSent(world)).toEqual(described([large]));
  await sam.ask("/fork Pages", "You are in the fork");
  await sam.ask("And three?");
  expect(filesSent(world)).toEqual(described([large]));
  expect(world.model.counts.uploads).toBe(1);
});

test("a copy that is gone is uploaded again, and no file is blamed", async () => {
  const { world, model, chat } = await scene({ apps: ["discord"] });
  const files = [book, png("photo", MB), png("icon")];
  const expectUploads = async (words, count) => {
    await chat.ask(words);
    expect(filesSent(world)).toEqual(described(files));
    expect(lastTurn(world).raw.length).toBeLessThan(20_000);
    expect(model.counts.uploads).toBe(count);
  };
  await chat.ask("See these", undefined, { files });
  await expectUploads("Kept", 2);
  expect(model.files[0].expiresAt - Date.now()).toBeLessThanOrEqual(7 * 24 * HOUR);
  for (const file of model.files) file.expiresAt = 0;
  await expectUploads("Expired early", 4);
  model.files.length = 0;
  await expectUploads("Deleted", 6);
  sql(world, `UPDATE uploads SET data = json_set(data, '$.at', ${Date.now()})`);
  await expectUploads("About to expire", 8);
  expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
  expect(chat.messages().filter(({ text }) => !text.startsWith("You said"))).toEqual([]);
});

test.each([
  ["has no Files API", { model: { filesApi: false } }, 1],
  ["cannot use its uploads", { model: { filesApi: "unusable" } }, 1],
  ["may keep no files", { config: { model: { uploadFiles: false } } }, 0],
])("a server that %s gets the bytes in each request", async (_, options, uploads) => {
  const { world, model, chat } = await scene(options);
  await chat.ask("See this", undefined, { files: [book] });
  await chat.ask("And page two?");
  expect(turns(world).map(({ raw }) => raw.length > MB)).toEqual([true, true]);
  expect(filesSent(world)).toEqual(described([book]));
  expect(model.counts.uploads).toBe(uploads);
});

test("an uploaded file that the model refuses is left out", async () => {
  const { world, model, chat } = await scene();
  const refusal = { status: 400, message: "The PDF specified is password protected" };
  model.respondWith(({ raw }) => (raw.includes('"document"') ? refusal : undefined));
  await chat.ask("See this", "You said: See this", { files: [book] });
  await chat.next("I left out “book.pdf”");
  const before = turns(world).length;
  await chat.ask("And now?");
  expect([turns(world).length - before, model.counts.uploads]).toEqual([1, 1]);
});
