import { describe, expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { described, file, filesSent, jpeg, MB, pdf, png } from "./files.ts";
import { call, lastTurn, shareWorld, turns } from "./support.ts";

const UNUSABLE = {
  "over the limit": [pdf("big", 2 * MB), "“big.pdf”: it is larger than 1 MB"],
  "a voice note": [file("voice.ogg", "audio/ogg", "OggS"), "I can read images"],
  "a sticker": [file("a.tgs", "application/x-tgsticker", "RIFF0000WEBP"), "I can read images"],
  "an archive": [file("a.zip", "application/zip", "PK\x03\x04\0\0"), "I can read images"],
  "text named as an image": [file("cat.png", "image/png", "<html>"), "not what its name says"],
  "an image named as a PDF": [{ ...png("a"), name: "a.pdf" }, "not what its name says"],
  empty: [file("a.txt", "text/plain", ""), "it is empty"],
};

describe.each(APPS)("on %s", (app) => {
  let world: World;
  shareWorld({ apps: [app], config: { limits: { attachmentBytes: "1MB" } } }, (opened) => {
    world = opened;
  });

  test("an image, a PDF and a text file reach the model, and stay for later turns", async () => {
    const sam = await world.thread(app);
    const files = [jpeg("cat"), pdf("bill"), file("list.txt", "text/plain", "Milk")];
    for (const one of files) await sam.ask(`See ${one.name}`, undefined, { files: [one] });
    await sam.ask("And now?");
    expect(filesSent(world)).toEqual(described(files));
  });

  test.each(["direct", "group"])("an album in a %s chat is one turn", async (where) => {
    const sam = world[where](app);
    const before = turns(world).length;
    const files = [jpeg("one"), jpeg("two"), jpeg("three")];
    world.model.script("Three photos");
    const answer = await sam.ask("What are these?", "Three photos", { files });
    await sam.at(answer.place).settle();
    expect(turns(world).length - before).toBe(1);
    expect(filesSent(world)).toEqual(described(files));
  });

  test("a file needs no words beside it", async () => {
    const sam = await world.thread(app);
    world.model.script("A cat");
    await sam.ask("", "A cat", { files: [png("cat")] });
    expect(filesSent(world)).toEqual(described([png("cat")]));
  });

  test("the bytes say what a file is", async () => {
    const sam = await world.thread(app);
    const utf16 = `\xff\xfe${Buffer.from("Windows", "utf16le").toString("latin1")}`;
    const files = [
      { ...png("converted"), name: "converted.webp", mediaType: "image/webp" },
      file("main.ts", "video/mp2t", "export {};"),
      file("saved.txt", "text/plain", utf16),
    ];
    for (const one of files) await sam.ask(`See ${one.name}`, undefined, { files: [one] });
    expect(filesSent(world)).toEqual(
      described([
        png("converted"),
        file("", "text/plain", "export {};"),
        file("", "text/plain", "Windows"),
      ]),
    );
  });

  test.each(Object.keys(UNUSABLE))(
    "an unusable file is explained, and its text answered: %s",
    async (kind) => {
      const [unusable, reason] = UNUSABLE[kind];
      const sam = await world.thread(app);
      await sam.ask("What is this?", reason, { files: [unusable] });
      await sam.next(/^You said:.*What is this\?$/s);
      expect(filesSent(world)).toEqual([]);
      expect(lastTurn(world).text).toContain(reason);
    },
  );

  test("an unusable file alone costs no model call", async () => {
    const sam = await world.thread(app);
    const before = turns(world).length;
    await sam.ask("", "I left out", { files: [UNUSABLE["a voice note"][0]] });
    expect(await sam.settle()).toHaveLength(1);
    expect(turns(world)).toHaveLength(before);
  });

  test("a very long code answer is delivered as text", async () => {
    const sam = await world.thread(app);
    const lines = Array.from({ length: 600 }, (_, index) => `const line${index} = a < b && c;`);
    world.model.script(`\`\`\`js\n${lines.join("\n")}\n\`\`\``);
    await sam.ask("Write it", "line599");
    const parts = await sam.settle();
    expect(parts.flatMap((part) => sam.read(part).match(/line\d+/g))).toEqual(
      lines.map((line) => line.split(" ")[1]),
    );
  });

  test("a file is kept across a restart, a fork and a split", async () => {
    const kim = world.direct(app, 2);
    await kim.ask("Keep this", undefined, { files: [pdf("kept")] });
    await kim.settle();
    await world.killAndStart();
    await kim.say("!fork");
    await kim.ask("In the fork");
    expect(filesSent(world)).toEqual(described([pdf("kept")]));
    await kim.say("!discard");

    world.model.script(call("offer_split"), "A new subject");
    await kim.say("Something else", { files: [png("moved")] });
    const offer = await kim.driver.until(() =>
      kim.messages().find(({ buttons }) => buttons?.includes("New thread")),
    );
    await kim.press(offer, "New thread");
    await kim.next("A new subject");
    expect(filesSent(world)).toEqual(described([png("moved")]));
  });
});

test.each(APPS)(
  "on %s a reply to a picture that was not addressed brings it along, once",
  async (app) => {
    const world = await startWorld({ apps: [app] });
    for (const author of [2, 3]) {
      const sam = world.group(app);
      const replyTo = await sam.as(author).say("look", { mention: false, files: [png("cat")] });
      await sam.ask("What is this?", undefined, { replyTo });
      expect(filesSent(world)).toEqual(described([png("cat")]));
    }
    const sam = world.direct(app);
    const replyTo = await sam.say("Mine", { files: [png("dog")] });
    await sam.next("Mine");
    await sam.ask("And this?", undefined, { replyTo });
    expect(filesSent(world)).toEqual(described([png("dog")]));
  },
);
