import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "../src/text/decode.ts";

test.each([
  ["utf-8", ["", "Käse", "é", "你好", "👍", "\uFEFFKäse", "a+AGE-b", "x ~{abcd~} y"]],
  ["utf-8", ["BMI,Größe\n", "OTTO_TOKEN=1\n", "\x1b[31mfailed\x1b[0m\n"]],
  ["utf-16le", ["\uFEFFKäse", "\uFEFF你好", "NAME=Zoë\n"]],
  ["utf-16be", ["\uFEFFKäse", "\uFEFF你好", "NAME=Zoë\n"]],
  ["windows-1252", ["Käse", "Zoë", "Größe", "5 €", "it’s", "naïve café", "Käse;3,50 €\r\n"]],
  ["gbk", ["你好", "中文", "NAME=助手\n", "姓名,年龄\n张三,30\n"]],
  ["windows-1251", ["Привет, мир"]],
  ["shift_jis", ["こんにちは世界"]],
])("text saved as %s reads as it was written: %j", async (encoding, texts) => {
  for (const text of texts) {
    expect(await decodeText(iconv.encode(text, encoding))).toBe(text.replace("\uFEFF", ""));
  }
});

test("a long file is judged by all of its bytes", async () => {
  const text = `${"plain ".repeat(50_000)}Käse`;
  expect((await decodeText(Buffer.from(text))).slice(-10)).toBe("plain Käse");
});

test("a stray NUL in a text is dropped", async () => {
  const rows = "Käse,4.50\n".repeat(20);
  expect(await decodeText(Buffer.from(`Milk\0,1.20\n${rows}`))).toBe(`Milk,1.20\n${rows}`);
});

test.each([
  ["an archive", gzipSync("Käse")],
  ["an image", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
  ["zeros", Buffer.alloc(64)],
  ["every byte", Uint8Array.from({ length: 256 }, (_, byte) => byte)],
])("%s is not text", async (_, bytes) => {
  expect(await decodeText(bytes)).toBeUndefined();
});
