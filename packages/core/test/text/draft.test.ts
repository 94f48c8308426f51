import fc from "fast-check";
import { expect, test } from "vitest";
import { runAtOnce } from "../../src/support/steps.ts";
import { Draft } from "../../src/text/draft.ts";
import * as formats from "./formats.ts";
import { splitMarkdown } from "./formats.ts";

const { answer, deltaLengths, deltasOf, FORMATS, markdown, noise, plain, size, texts } = formats;

function previews(text, format, lengths) {
  const draft = new Draft(format);
  return deltasOf(text, lengths).map((delta) => {
    draft.push(delta);
    return runAtOnce(draft.preview());
  });
}

test("a tag that arrives one character at a time is never shown", () => {
  const all = previews("[[reply_to: 42]] Hi [[reply_to_current]]you", plain(100), [1]);
  expect([...new Set(all.flatMap(({ pieces }) => texts(pieces)))]).toEqual([
    "H",
    "Hi",
    "Hi y",
    "Hi yo",
    "Hi you",
  ]);
  expect(all.find(({ pieces }) => pieces.length > 0).tag).toEqual({ id: "42" });
});

test.each([
  ["Some **bold wo", "Some **bold wo**"],
  ["Some **", "Some"],
  ["Run `npm te", "Run `npm te`"],
  ["See [the docs](https://exa", "See the docs"],
  ["```js\nlet a = b ** c\n``", "```js\nlet a = b ** c\n```"],
  ["Steps\n-", "Steps"],
])("half-written %j is shown as %j", (text, shown) => {
  expect(texts(previews(text, markdown(100), [99])[0].pieces)).toEqual([shown]);
});

test.each(["2 * 3", "2**8", "all *.ts", "a _private", "if a <b", "a [b", "$$5", "![a](http"])(
  "%j is shown as written",
  (text) => {
    expect(texts(previews(text, plain(100), [99])[0].pieces)).toEqual([text]);
  },
);

test.each(Object.entries(FORMATS))("%s previews fit, and end as the final parts", (_, make) => {
  const format = make(350);
  fc.assert(
    fc.property(answer, deltaLengths(30, 200), (text, lengths) => {
      const all = previews(`[[reply_to_current]]${text}\n\nEnd.`, format, lengths);
      const final = splitMarkdown(`${text}\n\nEnd.`, format);
      expect(all.at(-1).pieces).toEqual(final);
      for (const { pieces } of all) {
        expect(pieces.length).toBeLessThanOrEqual(final.length);
        expect(Math.max(...pieces.map(size))).toBeLessThanOrEqual(350);
        expect(pieces.every((piece) => piece.plain.isWellFormed())).toBe(true);
      }
    }),
    { seed: 7, numRuns: 15 },
  );
});

test("previews of any jumble fit and show no piece of a tag", () => {
  const outsideCode = noise.map((text) => text.replace(/[`~]/g, ""));
  fc.assert(
    fc.property(outsideCode, outsideCode, deltaLengths(1, 30), (before, after, lengths) => {
      for (const { pieces } of previews(`${before}[[REPLY_TO:Z]]${after}`, plain(60), lengths)) {
        expect(texts(pieces).join()).not.toMatch(/[A-Z]/);
        expect(Math.max(...pieces.map(size))).toBeLessThanOrEqual(60);
      }
    }),
    { seed: 8, numRuns: 40 },
  );
});

test("a draft that turns hostile goes on as literal text", () => {
  const text = `**Look**\n\n${"[".repeat(9000)} end`;
  const { pieces } = previews(text, plain(2000), [500]).at(-1);
  expect(pieces).toEqual(splitMarkdown(text, plain(2000)));
  expect(pieces[0].plain).toMatch(/^\*\*Look/);
});

test("a renderer that throws does not stop the stream", () => {
  const format = { limit: 100, render: () => JSON.parse("{") };
  expect(previews("Hello", format, [9])).toEqual([{ pieces: [] }]);
});

const LONG = {
  prose: ["", "A sentence with **bold** words and a good many plain ones after them.\n\n"],
  paragraph: ["", "A sentence with `code` and a good many plain words after it. "],
  list: ["", "1. an item with a good many plain words in it, and then a few more\n"],
  table: ["| a | b |\n|---|---|\n", "| a cell with some words | and another with a few more |\n"],
  code: ["```js\n", "const total = items.map((item) => item.price * item.count);\n"],
};

test.each(Object.entries(LONG))("sealed parts of a long %s are kept", (_, [opening, unit]) => {
  const text = opening + unit.repeat(100);
  const all = previews(text, markdown(1000), [250]);
  const sealed = all.at(-8).pieces.slice(0, -2);
  expect(sealed.length).toBeGreaterThan(1);
  for (const [index, piece] of sealed.entries()) expect(all.at(-1).pieces[index]).toBe(piece);
  expect(all.at(-1).pieces).toEqual(splitMarkdown(text, markdown(1000)));
});

test.each(Object.entries(LONG))(
  "ten times the %s is at most twelve times the rendering",
  (_, kind) => {
    const rendered = (length, limit) => {
      let count = 0;
      const render = (tree) => {
        const content = plain(limit).render(tree);
        count += content.text.length;
        return content;
      };
      const text = kind[0] + kind[1].repeat(length / kind[1].length);
      previews(text, { limit, render }, [300]);
      splitMarkdown(text, { limit, render });
      return count;
    };
    expect(rendered(100_000, 2000)).toBeLessThanOrEqual(12 * rendered(10_000, 2000));
  },
);

test("a draft finishes as the whole text would, wherever its last preview ended", () => {
  const format = markdown(700);
  const long = fc.array(answer, { minLength: 3, maxLength: 5 }).map((all) => all.join("\n\n"));
  fc.assert(
    fc.property(long, fc.nat(100), fc.boolean(), (text, percent, isRewritten) => {
      const draft = new Draft(format);
      for (const delta of deltasOf(text.slice(0, (text.length * percent) / 100), [240])) {
        draft.push(delta);
        runAtOnce(draft.preview());
      }
      const final = `${isRewritten ? "Rather: " : ""}${text}${"\n\nThe end.".repeat(200)}`;
      expect(runAtOnce(draft.finish(final))).toEqual(splitMarkdown(final, format));
    }),
    { seed: 20, numRuns: 15 },
  );
});
