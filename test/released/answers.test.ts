import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Answer, markdownExport, openSite, PROBES, type Site } from "./support/probes.ts";
import { frozenText, RELEASES } from "./support/releases.ts";
import { breaks, shapeOf } from "./support/shape.ts";

describe.each(RELEASES)("the JSON and HTTP of %s", (release) => {
  const answers: Record<string, Answer> = JSON.parse(frozenText(release, "answers.json"));
  let site: Site;
  beforeAll(async () => {
    site = await openSite();
  });
  afterAll(() => site.close());

  test("export --format md has every line that it had, in order", async () => {
    const was = frozenText(release, "export.md").split("\n").filter(Boolean);
    const now = (await markdownExport(site)).split("\n");
    expect(now.filter((line) => was.includes(line))).toEqual(was);
  });

  test.each(Object.entries(answers))("%s keeps its status and fields", async (name, was) => {
    const now = await PROBES[name](site);
    expect(now.status).toBe(was.status);
    expect(breaks(was.shape, now.shape)).toEqual([]);
  });
});

test.each([
  [[{ id: "a", added: 1 }], []],
  [[{ key: "a" }], ["[].id is gone"]],
  [[{ id: 1 }], ["[].id was string, and is number"]],
  [[{ id: "a" }, { id: null }], ["[].id was string, and is null | string"]],
  [[{ id: "a" }, {}], ["[].id was string, and is string | undefined"]],
  [[], ["[] is gone", "[].id is gone"]],
])("compared with a list of ids, %j has the breaks %j", (now, expected) => {
  expect(breaks(shapeOf([{ id: "a" }]), shapeOf(now))).toEqual(expected);
});
