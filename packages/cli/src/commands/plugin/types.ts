/** `plugin types`: the types of `forkline/sdk` and `forkline/testkit` as one file in a plugin's folder. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reasonOf } from "@forkline/sdk";
import { Refusal } from "../../failure.ts";

export const TYPES_FILE = "forkline.d.ts";

/** In the bundle this module is one of `chunks/`, and the build puts the types beside that folder. */
export const readTypes = (): string =>
  readFileSync(new URL("../plugin-types.txt", import.meta.url), "utf8");

export function writeTypes(dir: string): void {
  if (!existsSync(dir)) {
    throw new Refusal(
      `There is no folder ${dir}. Name a plugin's folder, or make one: forkline plugin new ${dir}`,
    );
  }
  const file = join(dir, TYPES_FILE);
  const types = readTypes();
  const heading = types.slice(0, types.indexOf("."));
  try {
    if (existsSync(file) && !readFileSync(file, "utf8").includes(heading)) {
      throw new Error("that file is one of your own, so rename it first");
    }
    writeFileSync(file, types);
  } catch (cause) {
    throw new Refusal(`Cannot write ${file}: ${reasonOf(cause)}.`, { cause });
  }
  console.log(`Wrote ${file}. It needs: npm install --save-dev @types/node @types/mdast`);
}
