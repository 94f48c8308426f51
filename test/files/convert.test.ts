/** The media port with the built converter. */
import { crc32, deflateSync } from "node:zlib";
import { createMedia } from "@forkline/media";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { isOversized } from "../../packages/media/src/converter/oversized.ts";
import { converterFile, fixture } from "./support.ts";

const read = (bytes, options = {}, signal = new AbortController().signal) =>
  createMedia({ converterFile, ...options }).read(bytes, signal);
const markdownOf = async (name) => (await read(fixture(name))).markdown;

const withPart = (name, part, content) =>
  Buffer.from(zipSync({ ...unzipSync(fixture(name)), [part]: content }, { level: 1 }));

test.each([
  ["budget.ods", "14.03.2025", "09:30"],
  ["budget.xlsx", "2025-03-14", "09:30:00"],
  ["budget.xls", "2025-03-14", "09:30:00"],
])("%s keeps its sheets, dates and number formats", async (name, date, time) => {
  expect(await markdownOf(name)).toBe(`## Einkäufe

| Item | Date | Price | Tax |
| --- | --- | --- | --- |
| Käse | ${date} | 1,234.50 | 7% |
| 茶 \\| tea |  | 0.10 | 19% |
| Sum |  | 1,234.60 |  |

## Trips 2025

| City | Leaves | Postcode |
| --- | --- | --- |
| Dresden | ${time} | 01067 |
`);
});

test.each(["one-sheet.xlsx", "one-sheet.ods"])("the only sheet of %s is named", async (name) => {
  expect(await markdownOf(name)).toMatch(/^## one-sheet\n\n\| Item \| Count \|/);
});

test.each(["letter.docx", "letter.odt"])(
  "%s keeps its heading, table and footnote",
  async (name) => {
    expect(await markdownOf(name)).toBe(`# Rent for 2025

Dear Zoë, the rent rises by 12 €.[^1]

| Month | Due | Amount |
| --- | --- | --- |
| März | 03.03.2025 | 812 |
| 四月 |  | 824 |

Kind regards

[^1]: Heating is included.
`);
  },
);

test.each(["talk.pptx", "talk.odp"])(
  "%s keeps its slides in order, and its table",
  async (name) => {
    expect(await markdownOf(name)).toBe(
      "Garden plan\n\nSow in März\n\nHarvest\n\n| Crop | Kilos |\n| --- | --- |\n| Beans | 14 |\n",
    );
  },
);

test.each([
  "GIFT,price\nbook,12",
  "ID3,name\n1,Ann",
  "BMI,age\n22,40",
  "%PDF files to print",
  "<?xml version='1.0'?><a/>",
])("text that starts like another format is left to be read as text: %j", async (text) =>
  expect(await read(Buffer.from(text))).toEqual({ kind: "other" }),
);

test("an archive is no document", async () => {
  expect(await read(zipSync({ "a.txt": strToU8("a") }))).toEqual({ kind: "other" });
});

/** A zip whose directory says that its first part unpacks to that many bytes. */
function claimingSize(zip, size) {
  zip.writeUInt32LE(size, zip.lastIndexOf("word/document.xml") - 46 + 24);
  return zip;
}
const blanks = () => withPart("letter.docx", "word/document.xml", Buffer.alloc(140e6, " "));
function workbookOf(cells) {
  const rows = `<row>${'<c r="A1" s="0" t="n"><v>1</v></c>'.repeat(100)}</row>`.repeat(cells / 100);
  const sheet = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>${rows}</sheetData></worksheet>`;
  return withPart("budget.xlsx", "xl/worksheets/sheet1.xml", strToU8(sheet));
}

/** A valid PNG of one bit for each pixel, all black. */
function hugePng(side) {
  const chunk = (type, data) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const header = Buffer.from([0, 0, side >> 8, side, 0, 0, side >> 8, side, 1, 0, 0, 0, 0]);
  const rows = deflateSync(Buffer.alloc(side * (side / 8 + 1)), { level: 1 });
  const chunks = [chunk("IHDR", header), chunk("IDAT", rows), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}

test.each([
  ["an encrypted docx", () => fixture("locked.docx"), "is protected by a password"],
  ["an encrypted odt", () => fixture("locked.odt"), "is protected by a password"],
  ["an empty docx", () => fixture("empty.docx"), "has no text in it"],
  ["half an odt", () => fixture("letter.odt").subarray(0, 5000), "is damaged"],
  ["half a HEIC", () => fixture("flag.heic").subarray(0, 500), "is a damaged image"],
  ["a docx that unpacks to 4 GB", () => claimingSize(blanks(), 4e9), "is too large to convert"],
  ["a docx that understates its size", () => claimingSize(blanks(), 1000), /too large|damaged/],
  ["a workbook that needs too much memory", () => workbookOf(200_000), "is too large to convert"],
  ["a billion pixels", () => hugePng(32_000), "has too many pixels (32000 × 32000)"],
])("%s is refused with its cause", async (_, make, cause) => {
  const reading = read(make(), { conversionTime: 120_000 });
  await expect(reading).rejects.toThrow(cause);
  await expect(reading).rejects.toHaveProperty("name", "UnusableFile");
});

test("a sheet that cannot fit in memory is known before it is parsed, unless it is hidden", async () => {
  const large = workbookOf(250_000);
  expect([isOversized(large), isOversized(workbookOf(120_000))]).toEqual([true, false]);
  await expect(read(large)).rejects.toThrow("is too large to convert");

  const parts = unzipSync(large);
  const sheets = strFromU8(parts["xl/workbook.xml"]).replace('state="visible"', 'state="hidden"');
  const hidden = zipSync({ ...parts, "xl/workbook.xml": strToU8(sheets) }, { level: 0 });
  expect((await read(hidden)).markdown).toMatch(/^## Trips 2025/);
});

test.each(["", "\r\n", "\uFEFF", "\uFEFF\n  "])(
  "a PDF loses the %j ahead of its header",
  async (lead) => {
    const pdf = "%PDF-1.4\n%%EOF\n";
    expect(await read(Buffer.from(lead + pdf))).toEqual({ kind: "pdf", bytes: Buffer.from(pdf) });
  },
);

test("a conversion ends at its time limit, and when its signal aborts", async () => {
  const letter = fixture("letter.docx");
  await expect(read(letter, { conversionTime: 1 })).rejects.toThrow("took over 0.001 seconds");
  await expect(read(letter, {}, AbortSignal.timeout(1))).rejects.toThrow(/abort/);
});

const plain = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: "red" } });

test("a HEIC becomes a JPEG of the same picture", async () => {
  const { mediaType, bytes } = await read(fixture("flag.heic"));
  expect(mediaType).toBe("image/jpeg");
  expect(await sharp(bytes).metadata()).toMatchObject({
    format: "jpeg",
    width: 2000,
    height: 1333,
  });
  const halves = await sharp(bytes)
    .resize(2, 1, { fit: "fill", kernel: "nearest" })
    .raw()
    .toBuffer();
  expect([...halves].map((value) => Math.round(value / 255))).toEqual([1, 0, 0, 0, 0, 1]);
});

test.each(["png", "jpeg", "webp", "gif"] as const)("a small %s stays as it is", async (format) => {
  const bytes = await plain(2000, 10).toFormat(format).toBuffer();
  const image = await read(bytes, { converterFile: "no process is started" });
  expect(image).toMatchObject({ kind: "image", mediaType: `image/${format}` });
  expect(image.bytes).toBe(bytes);
});

const noise = { type: "gaussian", mean: 128, sigma: 40 } as const;
test.each([
  ["a wide PNG", plain(9000, 900).png(), { format: "png", width: 2000, height: 200 }],
  ["a tall WebP", plain(300, 3000).webp(), { format: "jpeg", width: 200, height: 2000 }],
  ["a TIFF", plain(30, 20).tiff(), { format: "jpeg", width: 30, height: 20 }],
  [
    "a photo taken sideways",
    plain(300, 200).withMetadata({ orientation: 6 }).jpeg(),
    { format: "jpeg", width: 200, height: 300 },
  ],
  [
    "a PNG of too many bytes",
    sharp({ create: { width: 1300, height: 1300, channels: 3, background: "red", noise } }).png(),
    { format: "jpeg", width: 1300, height: 1300 },
  ],
])("%s is made to fit", async (_, image, expected) => {
  const { mediaType, bytes } = await read(await image.toBuffer());
  expect(await sharp(bytes).metadata()).toMatchObject(expected);
  expect(mediaType).toBe(`image/${expected.format}`);
  expect(bytes.length).toBeLessThan(3.75 * 2 ** 20);
});
