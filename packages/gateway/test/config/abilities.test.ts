import { expect, test } from "vitest";
import { load } from "./folder.ts";

const SKILL = "---\nname: menu\ndescription: >\n  Plans a café's\n  menu.\n---\nUse the list.\n";
const withSkill = (text, others = {}) =>
  load("skills: ./skills", { files: { "skills/menu/SKILL.md": text, ...others } });

test.each([
  ["clean", SKILL],
  ["with a byte order mark and CRLF", `\uFEFF${SKILL.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\uFEFF${SKILL}`, "utf16le")],
  ["with stray spaces", `\n${SKILL.replaceAll("---", "--- ")}`],
  ["with no-break spaces", SKILL.replaceAll(" ", "\u00A0")],
  ["with no body", SKILL.replace("\nUse the list.\n", "")],
])("a SKILL.md is read %s", async (_, text) => {
  const { core } = await withSkill(text, { "skills/README.md": "", "skills/drafts/a.md": "" });
  expect(core.assistant.skills).toMatchObject([
    { name: "menu", description: "Plans a café's menu." },
  ]);
});

test.each([
  ["# Menu", "has no front matter"],
  ["---\nname: menu\n", "has no front matter"],
  ["---\n---\n", "has no name"],
  ["---\n- menu\n---\n", "has no name"],
  ["---\nname: My Menu\ndescription: Plans\n---\n", "has an invalid name"],
  ["---\nname: menu\ndescription: [a]\n---\n", "has no description"],
  [
    "---\nname: menu\ndescription: Use when: hungry\n---\n",
    "has front matter that is not valid YAML, in line 3",
  ],
  [`---\nname: menu\ndescription: ${"a".repeat(3000)}\n---\n`, "has a description of 3000"],
])("bad front matter %#", async (text, problem) => {
  await expect(withSkill(text)).rejects.toThrow(`skills/menu/SKILL.md ${problem}`);
});

test("each bad skill is named, as are a repeated name and a missing folder", async () => {
  const loading = withSkill(SKILL, { "skills/a/SKILL.md": "", "skills/second/SKILL.md": SKILL });
  await expect(loading).rejects.toThrow(
    /a\/SKILL.md has no front.*\n.*second\/SKILL.md has the same name/,
  );
  await expect(load("skills: [./gone]")).rejects.toThrow("gone is not a folder");
});

test.each([
  ["true", { allowHosts: [] }],
  ["off", undefined],
  ["{ allowHosts: Wiki.LAN }", { allowHosts: ["wiki.lan"] }],
  [
    '{ allowHosts: ["*.büro.lan", "[::1]:80", 10.0.0.0/8] }',
    { allowHosts: ["*.xn--bro-hoa.lan", "[::1]:80", "10.0.0.0/8"] },
  ],
])("webFetch: %s", async (yaml, expected) => {
  expect((await load(`tools: { webFetch: ${yaml} }`)).core.tools.webFetch).toEqual(expected);
});

test.each([
  ["maybe", "tools.webFetch: must be true or false"],
  ["{ allowHost: [a] }", 'tools.webFetch.allowHost: is not a key here. Did you mean "allowHosts"'],
  ['{ allowHosts: ["http://wiki.lan"] }', "tools.webFetch.allowHosts[0]: must be a host such as"],
])("webFetch: %s is refused", async (yaml, message) => {
  await expect(load(`tools: { webFetch: ${yaml} }`)).rejects.toThrow(message);
});
