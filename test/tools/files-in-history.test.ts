import { expect, test } from "vitest";
import type { World } from "../support/world.ts";
import { described, filesSent, MB, pdf, png } from "./files.ts";
import { lastTurn, shareWorld, turns } from "./support.ts";

let world: World;
shareWorld({ apps: ["discord"] }, (opened) => {
  world = opened;
});

test.each([
  [400, "messages.2.content.1.image.source: Could not process image"],
  [500, "image input is not supported"],
  [400, "Invalid request"],
])("a file refused with %i, %j, breaks no later turn", async (status, message) => {
  const sam = world.group("discord");
  await sam.ask("A good one", undefined, { files: [png("good")] });
  const bad = png("bad");
  world.model.respondWith(({ raw }) =>
    raw.includes(bad.bytes.toString("base64")) ? { status, message } : undefined,
  );
  await sam.ask("A bad one", "You said: A bad one", { files: [bad] });
  expect(sam.read(await sam.next("I left out “bad.png”"))).toContain(message);

  const before = turns(world).length;
  await sam.ask("And now?");
  expect(turns(world).length - before).toBe(1);
  expect(filesSent(world)).toEqual(described([png("good")]));
  expect(lastTurn(world).text).toContain('The file "bad.png" could not be read');
  world.model.respondWith(undefined);
});

test("among several files, only the one that is refused is left out", async () => {
  const sam = world.group("discord");
  const files = ["one", "broken", "three"].map((name) => png(name));
  const refusal = { status: 400, message: "Could not process image" };
  world.model.respondWith(({ raw }) =>
    raw.includes(files[1].bytes.toString("base64")) ? refusal : undefined,
  );
  await sam.ask("Three", "You said: Three", { files });
  await sam.next("I left out “broken.png”. ");
  expect(filesSent(world)).toEqual(described([files[0], files[2]]));
  world.model.respondWith(undefined);
});

test("files that are refused only together are all left out", async () => {
  const sam = world.group("discord");
  const files = [png("left"), png("right")];
  const refusal = { status: 400, message: "Too many images" };
  world.model.respondWith(({ raw }) =>
    files.every(({ bytes }) => raw.includes(bytes.toString("base64"))) ? refusal : undefined,
  );
  await sam.ask("Two", "You said: Two", { files });
  await sam.next("I left out “left.png”, “right.png”");
  world.model.respondWith(undefined);
});

test("a refusal that has nothing to do with a file does not lose it", async () => {
  const sam = world.group("discord");
  world.model.respondWith(() => ({ status: 400, message: "Your credit balance is too low" }));
  await sam.ask("See this", "credit balance", { files: [png("kept")] });
  world.model.respondWith(undefined);
  await sam.ask("Try again");
  expect(filesSent(world)).toEqual(described([png("kept")]));
});

test("older files make room for newer ones, and later requests stay small and cached", async () => {
  const sam = world.group("discord");
  const files = ["a", "b", "c", "d"].map((name) => png(name, 3 * MB));
  for (const one of files) await sam.ask(`See ${one.name}`, undefined, { files: [one] });
  const earlier = lastTurn(world).raw;
  await sam.ask("And now?");
  const { raw, text } = lastTurn(world);
  expect(filesSent(world)).toEqual(described(files.slice(2)));
  expect(text).toContain('The file "a.png" is left out');
  expect(raw.length).toBeLessThan(9 * MB);
  expect(raw.startsWith(earlier.slice(0, -"]}".length))).toBe(true);
});

test("the newest file is sent even if it is larger than the room for all", async () => {
  const sam = world.group("discord");
  await sam.ask("See this", undefined, { files: [pdf("book", 9 * MB)] });
  await sam.ask("And page two?");
  expect(filesSent(world)).toEqual(described([pdf("book", 9 * MB)]));
});

test("a message gives its first 10 files, and a request holds the newest 20", async () => {
  const sam = world.group("discord");
  const batch = (name, length) => Array.from({ length }, (_, index) => png(name + index));
  await sam.ask("Batch a", "I took the first 10 files only", { files: batch("a", 11) });
  await sam.next("Batch a");
  for (const name of "bc") await sam.ask(`Batch ${name}`, undefined, { files: batch(name, 10) });
  expect(filesSent(world)).toEqual(described([...batch("b", 10), ...batch("c", 10)]));
});
