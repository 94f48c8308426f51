/** `plugin new`. */

import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { RESERVED_NAMES } from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import { Refusal } from "../../failure.ts";
import { shellWord } from "../../paths.ts";
import { filesOf, type Kind, PLACEHOLDER } from "./files.ts";

/** A valid id that is close to the folder's name, and that YAML reads as text. */
function idFor(folder: string): string {
  const words = basename(folder).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const id = (words.match(/[a-z0-9]+/g) ?? []).join("-").replace(/^forkline-(plugin-)?/, "");
  const isTaken = RESERVED_NAMES.includes(id) || id in {} || /^(\d|null$|true$|false$)/.test(id);
  return isTaken ? `my-${id}` : id || PLACEHOLDER;
}

export function scaffold(dir: string, kind: Kind): void {
  const files = filesOf(kind);
  const folder = resolve(dir);
  const id = idFor(folder);
  try {
    const isThere = (name: string): unknown =>
      lstatSync(join(folder, name), { throwIfNoEntry: false });
    const taken = Object.keys(files).filter(isThere);
    if (taken.length > 0) throw new Error(`it already has ${taken.join(", ")}`);
    for (const name of Object.keys(files))
      mkdirSync(dirname(join(folder, name)), { recursive: true });
    for (const [name, text] of Object.entries(files)) {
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
  const build = `Build it:       npm install --prefix ${shellWord(dir)}\n`;
  console.log(`Wrote the plugin ${id}. Its code is ${at(kind.typescript ? "index.ts" : "index.js")}.

${kind.typescript ? build : ""}Test it:        forkline plugin test ${shellWord(dir)}
Chat with it:   node ${at("chat.js")}
and beside it:  forkline start --config ${at("forkline.yaml")}`);
}
