import { expect, test } from "vitest";
import {
  BLOCK_FORMULAS,
  CJK_ADDRESSES,
  CJK_EMPHASIS,
  FORMULAS,
  LITERAL,
} from "../../../sdk/test/samples.ts";
import { runAtOnce } from "../../src/support/steps.ts";
import { Draft } from "../../src/text/draft.ts";
import { plain, splitMarkdown, texts } from "./formats.ts";

/** What is shown after each character. */
function previews(text) {
  const draft = new Draft(plain(2000));
  return [...text].map((character) => {
    draft.push(character);
    return texts(runAtOnce(draft.preview()).pieces).join("");
  });
}

test.each([...FORMULAS, ...BLOCK_FORMULAS])("no preview of %j shows it changed", (formula) => {
  const text = `So:\n\n${formula}\n\nDone`;
  const all = previews(text);
  expect(all.filter((shown) => !text.startsWith(shown))).toEqual([]);
  expect(all.at(-1)).toBe(text);
});

test.each([...LITERAL, ...CJK_ADDRESSES.map(([text]) => text)])(
  "previews of %j end as written",
  (text) => {
    expect(previews(`${text} ok`).at(-1)).toBe(`${text} ok`);
  },
);

test.each([
  "Put it in __init__.py or __custom__.py now",
  String.raw`Open C:\Users\.ssh\_a now`,
  "It is $5 and $6 now",
])("every preview of %j is a beginning of it", (text) => {
  expect(previews(text).filter((shown) => !text.startsWith(shown))).toEqual([]);
});

test.each(CJK_EMPHASIS.filter(([, type]) => type !== "emphasis"))(
  "no preview of %j shows a mark",
  (text) => {
    expect(previews(text).filter((shown) => /[*~]/.test(shown))).toEqual([]);
  },
);

test.each([...FORMULAS, ...BLOCK_FORMULAS])(
  "%j is whole wherever it falls in a long answer",
  (formula) => {
    // The final parse reads 4,096 characters at a time.
    const gap = formula.includes("\n") ? "\n" : " ";
    for (let inside = 2; inside < formula.length; inside += 5) {
      const text = `${"word ".repeat(819).slice(0, 4094 - inside)}s${gap}${formula}${gap}end`;
      expect(texts(splitMarkdown(text, plain(9000)))[0].slice(-99)).toContain(formula);
    }
  },
);
