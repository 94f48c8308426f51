/** Reads the commands, arguments and flags that `--help` shows. */
import { tmpdir } from "node:os";
import { runCommand } from "../../support/command.ts";

export interface Usage {
  /** Such as `<file>` or `[name]`. */
  arguments: string[];
  /** Such as `--config <value>`, and `--format=md` for each value that a flag lists. */
  flags: string[];
  commands: string[];
}

/** The entries under a heading, each on one line. */
function entries(help: string, heading: string): string[] {
  const sections = help
    .split("\n\n")
    .filter((section) => section.split(":\n")[0]?.endsWith(heading));
  return sections.flatMap((section) =>
    section
      .replace(/\n {3,}/g, "  ")
      .split("\n  ")
      .slice(1),
  );
}

function flagsIn(entry: string): string[] {
  const [term = ""] = entry.split("  ");
  // A value's name is free to change.
  const value = /[<[].*/.exec(term)?.[0].replace(/[^<[\]>]+?(?=(\.\.\.)?[\]>]$)/, "value");
  const choices = /choices:\s+((?:"[^"]+",?\s*)+)/.exec(entry)?.[1]?.match(/[\w-]+/g) ?? [];
  return (term.match(/(?<=^|, )-[\w-]+/g) ?? []).flatMap((flag) => [
    value ? `${flag} ${value}` : flag,
    ...choices.map((choice) => `${flag}=${choice}`),
  ]);
}

/** `command` is the whole of it, such as `forkline pair list`. */
export async function usageOf(command: string): Promise<Usage> {
  const words = command.split(" ").slice(1);
  const { stdout } = await runCommand([...words, "--help"], { dir: tmpdir() });
  // For a command that does not exist, the help of its parent is shown.
  const usage = new RegExp(`^Usage: ${command}(?:\\|\\S+)? (.*)`).exec(stdout)?.[1];
  if (usage === undefined) throw new Error(`There is no command "${command}"`);
  return {
    arguments: usage.split(" ").filter((word) => !/^\[(options|command)\]$/.test(word)),
    flags: entries(stdout, "Options").flatMap(flagsIn),
    commands: entries(stdout, "Commands")
      .map((entry) => entry.split(/[ |]/)[0] ?? "")
      .filter((name) => name !== "help"),
  };
}
