/** `plugin new`. */

import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { RESERVED_NAMES } from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import { Refusal } from "../../failure.ts";
import { shellWord } from "../../paths.ts";
import chat from "./template/chat.js?raw" with { type: "text" };
import config from "./template/forkline.yaml?raw" with { type: "text" };
import plugin from "./template/index.js?raw" with { type: "text" };
import readme from "./template/README.md?raw" with { type: "text" };
import driver from "./template/test/driver.js?raw" with { type: "text" };
import server from "./template/test/server.js?raw" with { type: "text" };

/** The plugin's name in the templates. */
const PLACEHOLDER = "mychat";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

const FILES = {
  "index.js": plugin,
  "test/driver.js": driver,
  "test/server.js": server,
  "chat.js": chat,
  "forkline.yaml": config,
  "README.md": readme,
  "package.json": json({
    name: `forkline-plugin-${PLACEHOLDER}`,
    version: "0.1.0",
    type: "module",
    exports: "./index.js",
    files: ["index.js"],
    scripts: { test: "forkline plugin test ." },
  }),
  "jsconfig.json": json({
    compilerOptions: { module: "nodenext", strict: true, checkJs: true, types: ["node"] },
  }),
  ".gitignore": "node_modules/\ndata/\n.env\n",
};

/** A valid id that is close to the folder's name, and that YAML reads as text. */
function idFor(folder: string): string {
  const words = basename(folder).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const id = (words.match(/[a-z0-9]+/g) ?? []).join("-").replace(/^forkline-(plugin-)?/, "");
  const isTaken = RESERVED_NAMES.includes(id) || id in {} || /^(\d|null$|true$|false$)/.test(id);
  return isTaken ? `my-${id}` : id || PLACEHOLDER;
}

export function scaffold(dir: string): void {
  const folder = resolve(dir);
  const id = idFor(folder);
  try {
    const isThere = (name: string): unknown =>
      lstatSync(join(folder, name), { throwIfNoEntry: false });
    const taken = Object.keys(FILES).filter(isThere);
    if (taken.length > 0) throw new Error(`it already has ${taken.join(", ")}`);
    for (const name of Object.keys(FILES))
      mkdirSync(dirname(join(folder, name)), { recursive: true });
    for (const [name, text] of Object.entries(FILES)) {
      writeFileSync(join(folder, name), text.replaceAll(PLACEHOLDER, id), { flag: "wx" });
    }
  } catch (cause) {
    throw new Refusal(
      `Cannot write a plugin to ${folder}: ${reasonOf(cause)}. Choose a new folder.`,
      {
        cause,
      },
    );
  }
  const at = (name: string): string => shellWord(join(dir, name));
  console.log(`Wrote the plugin ${id}. Its code is ${at("index.js")}.

Test it:        forkline plugin test ${shellWord(dir)}
Chat with it:   node ${at("chat.js")}
and beside it:  forkline start --config ${at("forkline.yaml")}`);
}
