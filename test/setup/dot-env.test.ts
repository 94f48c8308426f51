import { Variables } from "@forkline/gateway";
import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesOf, withVariables } from "../../packages/cli/src/init/dot-env.ts";

const unit = fc.constantFrom(..."'\"`\\#$={}& nré😀\u2028");
const secret = fc
  .string({ unit, maxLength: 12 })
  .map((text) => text.trim())
  .filter(Boolean);

test("any two secrets read back as they are, and so does what was in the file", () => {
  const property = fc.property(secret, secret, (first, second) => {
    const pieces = [piecesOf("A", first), piecesOf("B", second)];
    const text = withVariables("A='old\nvalue'\nKEPT=\"x\"\nB=old", new Map(pieces.flat()));
    const variables = new Variables({}, text);
    const joined = pieces.map((some) => some.map(([name]) => variables.get(name)).join(""));
    expect([...joined, variables.get("KEPT")]).toEqual([first, second, "x"]);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("a secret with a line break is refused by its name", () => {
  expect(() => piecesOf("A_TOKEN", "a\nB=c")).toThrow("A_TOKEN holds a line break");
});
