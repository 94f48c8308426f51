import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { folderWith, load } from "./folder.ts";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const read = (name) => readFileSync(join(root, name), "utf8");
const example = read("config/forkline.example.yaml");
const schemaText = read("config/forkline.schema.json");
const fitsSchema = (yaml) => new Validator(JSON.parse(schemaText), "7").validate(parse(yaml)).valid;

test("the example is valid as it stands, with no environment", async () => {
  const { accounts } = await load(example, { env: {} });
  expect(accounts.map(({ channel }) => channel)).toEqual(["webchat"]);
  expect(fitsSchema(example)).toBe(true);
});

test("the example is valid with all that it comments out", async () => {
  const whole = example
    .replace(/^( *)# (?= *("-?\d+"|[a-z]\w*):( |$))/gm, "$1")
    .replace(/^ *enabled: false\n/gm, "");
  const env = Object.fromEntries(whole.match(/(?<=\$\{)\w+/g).map((name) => [name, `${name}-1`]));
  const files = {
    "my-tools.mjs": "",
    "plugins/mychat/index.mjs": "export { default } from '../../chat.mjs';",
  };
  const config = await load(whole, { env: { ...env, CHAT_TOKEN: "token" }, files });
  expect([...config.plugins.keys()]).toEqual(["webchat", "telegram", "discord", "slack", "mychat"]);
  expect(Object.keys(config.core.routines)).toEqual(["briefing"]);
  expect(fitsSchema(whole)).toBe(true);
});

test("the schema is current; `npx tsx scripts/write-schema.ts` makes it so", () => {
  const file = join(folderWith(), "schema.json");
  execFileSync(process.execPath, ["--import=tsx", "scripts/write-schema.ts", file], { cwd: root });
  expect(readFileSync(file, "utf8")).toBe(schemaText);
});

test.each([
  ["channels: { telegram: { replyToMode: frist } }", false],
  ["channels: { telegram: { botTokn: a } }", false],
  ["http: { port: many }", false],
  ["http: { port: '${PORT}' }", true],
  ["channels: { webchat: , mine: { plugin: ./mine, own: 1, allowFrom: [1] } }", true],
])("the schema judges %j as %s", (yaml, valid) => {
  expect(fitsSchema(yaml)).toBe(valid);
});

test("the reference names every key", () => {
  const keysIn = (node) =>
    typeof node === "object" && node !== null
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysIn)]
      : [];
  const inCode = read("docs/configuration.md")
    .match(/`[^`\n]+`/g)
    .join(" ");
  const words = new Set(inCode.match(/[$\w]+/g));
  expect([...new Set(keysIn(JSON.parse(schemaText)))].filter((key) => !words.has(key))).toEqual([]);
});

test("the schema lets an outside plugin keep a name that was bundled later", () => {
  expect(fitsSchema("channels: { matrix: { plugin: ./mine, room: a } }")).toBe(true);
  expect(fitsSchema("channels: { matrix: { room: a } }")).toBe(false);
});
