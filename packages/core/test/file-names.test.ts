import { expect, test } from "vitest";
import { nameAndType } from "../src/agent/tools/file-names.ts";

test.each([
  ["Käse 价格.csv", undefined, "Käse 价格.csv", "text/csv"],
  ["../../notes/plan.md", undefined, "plan.md", "text/markdown"],
  ["C:\\Users\\sam\\a.PDF", "application/octet-stream", "a.PDF", "application/pdf"],
  ["image", "image/PNG; q=1", "image.png", "image/png"],
  ["Makefile", "text/plain", "Makefile", "text/plain"],
  ["png", "not a type", "png", "application/octet-stream"],
  ["a\r\nb\0.txt", undefined, "a b .txt", "text/plain"],
  ["bill\u202Efdp.txt", undefined, "billfdp.txt", "text/plain"],
  ["../..", undefined, "file", "application/octet-stream"],
  [`${"😀".repeat(300)}.csv`, undefined, `${"😀".repeat(80)}.csv`, "text/csv"],
])("the name %j with the type %j is %j, of the type %j", async (given, type, name, mediaType) => {
  expect(await nameAndType(given, type)).toEqual({ name, mediaType });
});
