import { expect, test } from "vitest";
import { formatSize } from "../src/support/strings.ts";

test.each([
  [1024, "1 KB"],
  [6260, "6.11 KB"],
  [2 ** 20, "1 MB"],
  [19.5 * 2 ** 20, "19.5 MB"],
])("%d bytes are %s", (bytes, shown) => {
  expect(formatSize(bytes)).toBe(shown);
});
