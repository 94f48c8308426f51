import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { watchConfig } from "../../src/config/watch.ts";
import { createLog } from "../../src/log.ts";
import { ENV, folderWith, WITH_CHAT } from "./folder.ts";

const withMode = (mode) => `${WITH_CHAT}    replyToMode: ${mode}\n`;
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

async function watching(files, { prepare, meanwhile } = {}) {
  const cwd = folderWith(files);
  const path = (name) => join(cwd, name);
  const save = (name, text) => writeFileSync(path(name), text);
  prepare?.(path);
  const loaded = await loadConfig({ cwd, env: ENV, home: cwd });
  meanwhile?.(save);
  const changes = [];
  const entries = [];
  const destination = { write: (line) => entries.push(JSON.parse(line)) };
  const log = createLog({ level: "info", format: "json", secrets: [], destination });
  onTestFinished(watchConfig(loaded, { log, onChange: (next) => changes.push(next) }));
  const modeBecomes = (mode) =>
    until(() => expect(changes.at(-1)?.core.channels.chat.replyToMode).toBe(mode));
  return { path, save, changes, entries, modeBecomes };
}

test("saves are noticed again and again, in place and by renaming", async () => {
  const { path, save, modeBecomes, entries } = await watching({ "forkline.yaml": withMode("off") });
  for (const mode of ["all", "off"]) {
    save("draft", withMode(mode));
    renameSync(path("draft"), path("forkline.yaml"));
    await modeBecomes(mode);
  }
  save("forkline.yaml", withMode("first"));
  await modeBecomes("first");
  expect(entries.filter(({ level }) => level !== "info")).toEqual([]);
});

test("a save between loading and watching is not missed", async () => {
  const meanwhile = (save) => save("forkline.yaml", withMode("first"));
  const { modeBecomes } = await watching({ "forkline.yaml": withMode("off") }, { meanwhile });
  await modeBecomes("first");
});

test("a link is followed, also after it is pointed elsewhere", async () => {
  const prepare = (path) => symlinkSync("a/real.yaml", path("forkline.yaml"));
  const files = { "a/real.yaml": withMode("off"), "b/real.yaml": withMode("first") };
  const { path, save, modeBecomes } = await watching(files, { prepare });
  save("a/real.yaml", withMode("all"));
  await modeBecomes("all");
  symlinkSync("b/real.yaml", path("next"));
  renameSync(path("next"), path("forkline.yaml"));
  await modeBecomes("first");
  save("b/real.yaml", withMode("off"));
  await modeBecomes("off");
});

test("the instructions file and .env are watched too", async () => {
  const { save, changes } = await watching({
    "forkline.yaml": "assistant:\n  name: ${NAME}\n  instructionsFile: text/persona.md",
    "text/persona.md": "One",
    ".env": "NAME=Ada",
  });
  save("text/persona.md", "Two");
  await until(() => expect(changes.at(-1)?.core.assistant.instructions).toBe("Two"));
  save(".env", "NAME=Bea");
  await until(() => expect(changes.at(-1)?.core.assistant.name).toBe("Bea"));
});

test("an instructions file that is named before it is written is picked up", async () => {
  const { path, save, changes, entries } = await watching({ "forkline.yaml": "log:" });
  mkdirSync(path("text"));
  save("forkline.yaml", "assistant: { instructionsFile: text/new.md }");
  await until(() => expect(entries.at(-1)?.problem).toMatch(/does not exist/));
  save("text/new.md", "Hello");
  await until(() => expect(changes.at(-1)?.core.assistant.instructions).toBe("Hello"));
});

test.each([
  ["a bad edit", withMode("frist"), /:4: channels.chat.replyToMode/],
  ["an empty file", "# only this\n", /is empty/],
  ["half a file", `${WITH_CHAT}    allowFrom: ["1`, /not valid YAML/],
  ["a deleted file", undefined, /does not exist/],
])("%s is logged and changes nothing, and the next save counts", async (_, text, problem) => {
  const watch = await watching({ "forkline.yaml": withMode("off") });
  if (text === undefined) rmSync(watch.path("forkline.yaml"));
  else watch.save("forkline.yaml", text);
  await until(() => expect(watch.entries.at(-1)?.problem).toMatch(problem));
  watch.save("forkline.yaml", withMode("all"));
  await watch.modeBecomes("all");
  expect(watch.changes).toHaveLength(1);
});

test("keys that need a restart are logged by name, without their values", async () => {
  const { save, entries } = await watching({ "forkline.yaml": withMode("off") });
  save("forkline.yaml", `${withMode("all")}    token: new-token\ndataDir: other\nhttp: {}`);
  await until(() =>
    expect(entries.at(-1)?.keys).toEqual(["dataDir", "http", "channels.chat.token"]),
  );
  expect(JSON.stringify(entries)).not.toContain("new-token");
});

test("a channel that is removed keeps its rules while it still runs", async () => {
  const yaml = `${WITH_CHAT}    dmPolicy: disabled`;
  const { save, changes, entries } = await watching({ "forkline.yaml": yaml });
  save("forkline.yaml", "assistant: { name: Ada }");
  await until(() => expect(entries.at(-1)?.keys).toEqual(["channels.chat"]));
  expect(changes[0].core.channels).toEqual({ chat: { dmPolicy: "disabled" } });
});
