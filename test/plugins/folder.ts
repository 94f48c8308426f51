/** An empty folder outside the checkout, where nothing is installed. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { runCommand } from "../support/command.ts";

export function emptyFolder() {
  const dir = mkdtempSync(join(tmpdir(), "forkline-plugin-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const read = (name: string) => readFileSync(join(dir, name), "utf8");
  function write(name: string, text: string): void {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return {
    dir,
    read,
    write,
    edit(name: string, from: string, to: string): void {
      if (!read(name).includes(from)) throw new Error(`${name} has no ${from}`);
      write(
        name,
        read(name).replace(from, () => to),
      );
    },
    forkline: (...args: string[]) => runCommand(args, { dir }),
  };
}

/** With a new plugin in mychat/. */
export async function scaffolded() {
  const folder = emptyFolder();
  const { status, stderr } = await folder.forkline("plugin", "new", "mychat");
  if (status !== 0) throw new Error(stderr);
  return folder;
}
