import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const manual = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const proseOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function deadLinksIn(page) {
  const from = join(root, page);
  const prose = proseOf(from).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)]
    .filter(([, path, anchor]) => {
      const file = path ? join(dirname(from), path) : from;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    })
    .map(([link]) => `${page}: ${link}`);
}

test("every link in the docs leads to a file and a heading", () => {
  expect(["README.md", "CONTRIBUTING.md", ...manual].flatMap(deadLinksIn)).toEqual([]);
});

test("the README links every page of the docs", () => {
  const readme = readFileSync(join(root, "README.md"), "utf8");
  expect(manual.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
