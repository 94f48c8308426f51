import { readFile } from "node:fs/promises";
import { decodeText } from "@forkline/core";
import type { Command } from "commander";
import { JSON_OPTION, print } from "../context.ts";
import { Refusal } from "../failure.ts";

async function importFile(file: string, _options: unknown, command: Command): Promise<void> {
  const { importOpenClaw } = await import("../import-openclaw/index.ts");
  const { yaml, notes } = await readFile(file)
    .then(decodeText)
    .then((text) => {
      if (text === undefined) throw new Refusal("It is not a text file. Name openclaw.json.");
      return importOpenClaw(text);
    })
    .catch((error: Error) => {
      throw new Refusal(`Cannot import ${file}: ${error.message}`);
    });
  print(command, { yaml, notes }, [yaml.trimEnd()]);
  for (const note of notes) console.error(note);
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("print another gateway's config as ours")
    .command("openclaw <file>")
    .description("read OpenClaw's JSON5; what has no equivalent is listed on stderr")
    .option(...JSON_OPTION)
    .action(importFile);
}
