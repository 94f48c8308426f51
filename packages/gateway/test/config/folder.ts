import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ConfigError, loadConfig } from "../../src/config/load.ts";

/** A plugin's source, with `members` written over those of a sound one. */
export const pluginSource = (members = "") => `export default {
  id: "chat", apiVersion: 1, limits: { textLength: 100 }, threading: { style: "quote" },
  open: () => ({ listen() {}, send() {} }), ${members}
};`;

const CHAT = pluginSource(`settings: {
  token: { type: "string", description: "From the admin page.", required: true, secret: true, env: "CHAT_TOKEN" },
  server: { type: "url", description: "Its address.", default: "https://chat.example" },
  retries: { type: "number", description: "How often." },
  rooms: { type: "list", description: "Rooms to join." },
}`);

/** The start of a config with one channel, three lines long, whose token is `CHAT_TOKEN`. */
export const WITH_CHAT = "channels:\n  chat:\n    plugin: ./chat.mjs\n";
export const ENV = { CHAT_TOKEN: "token-from-env" };

export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "forkline-config-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries({ "chat.mjs": CHAT, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function load(yaml, { env = ENV, files = {} } = {}) {
  const cwd = folderWith({ "forkline.yaml": yaml, ...files });
  return loadConfig({ cwd, env, home: join(cwd, "home") });
}

/** The problems of a config that must be refused, each as `line: key: message`. */
export async function problemsOf(yaml, options) {
  const error = await load(yaml, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  return error.problems.map(({ line, key, message }) => `${line}: ${key}: ${message}`);
}
