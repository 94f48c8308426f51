import fc from "fast-check";
import { expect, test } from "vitest";
import { readTags, TagStream } from "../../src/text/tags.ts";
import { deltaLengths, deltasOf } from "./formats.ts";

test.each([
  ["[[reply_to_current]] Hi", "Hi", { current: true }],
  ["\n [[ REPLY_To : 12.5 ]]\n\nHi", "Hi", { id: "12.5" }],
  ["[[reply_to:1]][[reply_to_current]] [[reply_to:Ab]]Hi", "Hi", { id: "Ab", current: true }],
  ["[[reply_to_current] Hi", "Hi", { current: true }],
  ["[reply_to:7]] Hi", "Hi", { id: "7" }],
  ["[[reply_to_current]]", "", { current: true }],
  ["[[reply_to:]] Hi", "Hi", undefined],
  ["[[reply_to_current]]\n  - a\n  - b", "  - a\n  - b", { current: true }],
  ["Hi  [[reply_to:1]] there \n", "Hi   there \n", undefined],
  ["A stray ` mark\n\n[[reply_to:1]]and ` more", "A stray ` mark\n\nand ` more", undefined],
  ["\\`[[reply_to:1]]`", "\\``", undefined],
  ["```\na\n```\n[[reply_to:1]]b", "```\na\n```\nb", undefined],
])("the tags in %j are read and removed", (written, text, tag) => {
  expect(readTags(written)).toEqual({ text, tag });
});

test.each([
  "`[[reply_to_current]]` asks for a reply",
  "Write ``a ` [[reply_to:1]]`` first",
  "```\n[[reply_to:1]]\n```",
  "- item\n  ~~~\n\n  [[reply_to:1]]",
  "````\n```\n[[reply_to:1]]\n````",
  "[[wiki link]], a[[0]], [reply_to_current] and [[reply_tomorrow]]",
])("%j stays as it is", (text) => {
  expect(readTags(text)).toEqual({ text });
});

test("text without a tag is never changed", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (rest) => {
      expect(readTags(`a${rest}`)).toEqual({ text: `a${rest}` });
    }),
    { seed: 1 },
  );
});

test("a stream gives the same text and tag as the whole message, however it is cut", () => {
  const part = fc.constantFrom(
    ...["[[reply_to_current]]", "[[ Reply_To: 42 ]]", "[[reply_to_current]", "[reply_to:1]]"],
    ...["[", "[[", "]", "[[reply", "`", "``", "```", "~~~", "\\", "\n", "\n\n", " ", "- ", "word"],
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 14 }), deltaLengths(1, 9), (parts, lengths) => {
      const message = `${parts.join("")}\n\nEnd.`;
      const stream = new TagStream();
      let text = "";
      for (const delta of deltasOf(message, lengths)) {
        stream.push(delta);
        text += stream.take();
      }
      expect({ text, tag: stream.tag }).toEqual(readTags(message));
    }),
    { seed: 2, numRuns: 5000 },
  );
});
