import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { described, file, filesSent, png } from "../tools/files.ts";
import { blocksIn, lastTurn, shareWorld } from "../tools/support.ts";
import { fixture, textsSent, upload, voiceNote } from "./support.ts";

describe.each(APPS)("on %s", (app) => {
  let world: World;
  shareWorld({ apps: [app] }, (opened) => {
    world = opened;
  });

  test("a workbook reaches the model as Markdown, and a HEIC as a JPEG", async () => {
    const sam = await world.thread(app);
    await sam.ask("Sum this", undefined, { files: [upload("budget.xlsx")] });
    await sam.ask("See this", undefined, { files: [upload("flag.heic")] });
    expect(blocksIn(lastTurn(world), "document", "image")).toMatchObject([
      {
        title: "budget.xlsx.md",
        source: { data: expect.stringContaining("| Käse | 2025-03-14 |") },
      },
      { source: { media_type: "image/jpeg" } },
    ]);
  });

  test("unaddressed files draw no notice, and the newest three come with the next question", async () => {
    const sam = world.group(app);
    const posted = [
      ...["one", "two", "three"].map((name) => png(name)),
      file("a.tgs", "application/x-tgsticker", "RIFF0000WEBP"),
      upload("locked.odt"),
    ];
    for (const one of posted) await sam.as(2).say("", { mention: false, files: [one] });
    const answer = await sam.ask("What did Kim post?");
    expect(filesSent(world)).toEqual(described([png("two"), png("three")]));
    expect(lastTurn(world).text).toMatch(/posted “one.png”.*not been told.*locked.odt.*password/s);
    await sam.at(answer.place).ask("And now?");
    expect(filesSent(world)).toHaveLength(2);
    expect(await sam.at(answer.place).settle()).toHaveLength(2);
  });
});

describe("on Telegram", () => {
  let world: World;
  shareWorld({}, (opened) => {
    world = opened;
  });

  test.each([
    ["windows-1252", "Artikel;Preis\r\nKäse;4,50 €\r\nCafé crème;3,20 €\r\n"],
    ["gbk", "名称,价格\r\n绿茶,十二元\r\n北京烤鸭,一百元\r\n"],
    ["windows-874", "ชื่อ,ราคา\r\nข้าวผัด,50\r\nต้มยำกุ้ง,120\r\n"],
    ["utf-16", "Name\tCity\r\nZoë\t東京\r\n"],
  ])("a CSV in %s is read right, also when it is cut", async (encoding, text) => {
    const sam = await world.thread("telegram");
    await sam.ask("Short", undefined, { files: [upload("a.csv", iconv.encode(text, encoding))] });
    const long = iconv.encode(text.repeat(60_000), encoding);
    await sam.ask("Long", "You said: Long", { files: [upload("b.csv", long)] });
    const [short, cut] = textsSent(world);
    expect(short).toBe(text);
    expect(cut.slice(0, 1000)).toBe(text.repeat(100).slice(0, 1000));
  });

  test("a long name is cut ahead of its ending", async () => {
    const files = [upload(`${"a".repeat(100)}.csv`, Buffer.from("a,b"))];
    await (await world.thread("telegram")).ask("Read", undefined, { files });
    expect(blocksIn(lastTurn(world), "document")[0].title).toBe(`${"a".repeat(80)}.csv`);
  });

  test.each([0, 1, 2])("long UTF-8 is read right wherever it is cut: %i", async (shift) => {
    const text = "a".repeat(shift) + "茶与咖啡".repeat(160_000);
    const sam = await world.thread("telegram");
    await sam.ask("Read", /the first 1\d\d,\d+ characters/, {
      files: [upload("a.txt", Buffer.from(text))],
    });
    await sam.next("You said: Read");
    expect(text.startsWith(textsSent(world)[0].split("\n")[0])).toBe(true);
  });

  test("long text is cut at a line, and the person and the model are told", async () => {
    const rows = Array.from(
      { length: 60_000 },
      (_, index) => `row ${String(index + 1).padStart(5, "0")}\n`,
    );
    const sam = await world.thread("telegram");
    const told = "“log.csv” is too long to read whole, so I have only the first 42,000 lines";
    await sam.ask("Read", told, { files: [upload("log.csv", Buffer.from(rows.join("")))] });
    await sam.next("You said: Read");
    expect(textsSent(world)[0].slice(-80)).toMatch(/\nrow 42000\n\[The file is cut here/);
    expect(lastTurn(world).text).toContain(told);
  });

  test.each([
    [
      upload("locked.docx"),
      "“locked.docx”: it is protected by a password. Send a copy without one.",
    ],
    [upload("empty.docx"), "“empty.docx”: it has no text in it."],
    [upload("cut.xlsx", fixture("budget.xlsx").subarray(0, 40)), "“cut.xlsx”: it is damaged"],
    [upload("cut.docx", fixture("letter.docx").subarray(0, 3000)), "“cut.docx”: it is damaged"],
    [upload("zeros.pptx", Buffer.alloc(500)), "“zeros.pptx”: it is damaged"],
    [upload("blank.txt", Buffer.from("\uFEFF\r\n")), "“blank.txt”: it is empty"],
  ])("a bad file is named with its cause, and the words are answered: %#", async (bad, reason) => {
    const sam = await world.thread("telegram");
    await sam.ask("Read this", reason, { files: [bad] });
    await sam.next("You said: Read this");
  });
});

test("the files of one message share the room for text, which follows a small window", async () => {
  const world = await startWorld({ apps: ["discord"], model: { window: 100_000 } });
  const files = ["a.txt", "b.txt", "c.txt"].map((name) => upload(name, Buffer.alloc(90_000, "a")));
  await world.group("discord").ask("Read", "You said: Read", { files });
  expect(textsSent(world).map((text) => text.split("\n")[0].length)).toEqual([
    90_000, 60_000, 20_000,
  ]);
});

test("where the assistant reads everything, an unaddressed file still draws no notice", async () => {
  const world = await startWorld({ config: { channels: { telegram: { requireMention: false } } } });
  const sam = world.group("telegram");
  for (const one of [upload("locked.odt"), voiceNote("telegram")]) {
    await sam.say("", { mention: false, files: [one] });
  }
  await sam.ask("Look", "You said: Look", { mention: false, files: [upload("empty.docx")] });
  expect(lastTurn(world).text).toMatch(/posted “locked.odt”.*not been told.*empty.docx/s);
  expect(await sam.settle()).toHaveLength(1);
});

test("an overheard file comes with one question, even where each answer opens a thread", async () => {
  const world = await startWorld({
    apps: ["slack"],
    config: { channels: { slack: { replyToMode: "all" } } },
  });
  const sam = world.group("slack");
  await sam.as(2).say("", { mention: false, files: [png("cat")] });
  await sam.ask("First question");
  expect(filesSent(world)).toEqual(described([png("cat")]));
  await sam.ask("Second question");
  expect(filesSent(world)).toEqual([]);
  expect(lastTurn(world).text).toContain("cat.png");
});
