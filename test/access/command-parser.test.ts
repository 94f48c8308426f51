import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCommand } from "../../packages/core/src/pipeline/intake/commands.ts";

const RUNS = { seed: 5, numRuns: 1000 };
const name = fc.stringMatching(/^\w{1,12}$/);
const space = fc.string({ unit: fc.constantFrom(" ", "\t", "\n", "\u00a0"), maxLength: 3 });
const anything = fc.string({ unit: "binary" });

test("a command gives back its name in lower case and its argument word for word", () => {
  const mark = fc.constantFrom("/", "!");
  const property = fc.property(
    space,
    mark,
    name,
    space,
    anything,
    (lead, sign, word, gap, rest) => {
      expect(parseCommand(`${lead}${sign}${word} ${gap}${rest}`)).toEqual({
        name: word.toLowerCase(),
        argument: rest.trim(),
        foreign: false,
      });
    },
  );
  fc.assert(property, RUNS);
});

test("a command for another bot is marked as that", () => {
  const property = fc.property(name, name, anything, (word, bot, rest) => {
    expect(parseCommand(`/${word}@${bot} ${rest}`)).toMatchObject({ foreign: true });
  });
  fc.assert(property, RUNS);
});

test("text is a command only if its whole first word is one", () => {
  const unit = fc.constantFrom(..."//!!@ab_1 \n.-é\u200b", "😀");
  const isWord = (text) => text !== "" && [...text].every((letter) => "ab_1".includes(letter));
  const property = fc.property(fc.string({ unit, maxLength: 6 }), (text) => {
    const [first] = text.trim().split(/[ \n]/);
    const pieces = first.slice(1).split("@");
    const mostPieces = { "/": 2, "!": 1 }[first[0]] ?? 0;
    expect(parseCommand(text) !== undefined).toBe(
      pieces.length <= mostPieces && pieces.every(isWord),
    );
  });
  fc.assert(property, { ...RUNS, numRuns: 5000 });
});
