/** Programs written against a release's `forkline`, `forkline/sdk` and `forkline/testkit`. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN } from "../support/command.ts";
import { frozenText, RELEASES } from "./support/releases.ts";
import { ENTRIES, exportsOf, typeErrors } from "./support/type-check.ts";

const CHECKOUT = join(BIN, "../..");
const manifest = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));

function scratch(): string {
  const cache = fileURLToPath(new URL("../../node_modules/.cache", import.meta.url));
  mkdirSync(cache, { recursive: true });
  const dir = mkdtempSync(join(cache, "released-types-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

const byEntry = (fileFor: (entry: string) => string) =>
  Object.fromEntries(Object.keys(ENTRIES).map((entry) => [entry, fileFor(entry)]));

describe.each(RELEASES)("a program written against %s", (release) => {
  test("compiles against the declarations that the package ships", () => {
    const dir = scratch();
    const script = join(CHECKOUT, "scripts/declarations.mjs");
    execFileSync(process.execPath, [script, relative(CHECKOUT, join(dir, "dist"))]);
    const declarations = byEntry((entry) =>
      join(dir, manifest.exports[entry.replace("forkline", ".")].types),
    );
    expect(typeErrors(release, dir, declarations)).toEqual([]);
  });

  test.each(Object.entries(ENTRIES))("finds every value of %s at run time", (entry, file) => {
    const script = `
      const kinds = Object.entries(await import("${entry}")).map(([key, value]) => [key, typeof value]);
      console.log(JSON.stringify(Object.fromEntries(kinds)));`;
    const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: CHECKOUT,
      encoding: "utf8",
    });
    const values = exportsOf(release, file)
      .filter(({ kind }) => kind !== "type" && kind !== "interface")
      .map(({ kind, name }) => [name, kind === "const" ? expect.any(String) : "function"]);
    expect(JSON.parse(output)).toMatchObject(Object.fromEntries(values));
  });
});

describe("the comparison of declarations", () => {
  /** Compares 0.1.0 with a copy of itself that has these edits. */
  function errorsAfter(edits: string[][]): string {
    const dir = scratch();
    const unused = new Set(edits);
    for (const file of Object.values(ENTRIES)) {
      let text = frozenText("0.1.0", `types/${file}.d.ts`);
      for (const edit of edits.filter(([from]) => text.includes(from))) {
        text = text.replace(edit[0], edit[1]);
        unused.delete(edit);
      }
      writeFileSync(join(dir, `${file}.d.ts`), text);
    }
    expect([...unused]).toEqual([]);
    const declarations = byEntry((entry) => join(dir, `${ENTRIES[entry]}.d.ts`));
    return typeErrors("0.1.0", dir, declarations).join("\n");
  }
  const added = (type: string, member: string) => [`interface ${type} {`, `$& ${member};`];

  test("passes additions", () => {
    const additions = [
      added("Channel", "react?(emoji: string): Promise<void>"),
      added("Listener", "edited?(message: InboundMessage): Promise<void>"),
      added("InboundMessage", "language?: string"),
      added("Gateway", "send(to: string, text: string): Promise<void>"),
      added("Config", "readonly retention: number"),
      added("SettingTypes", "object: Record<string, unknown>"),
      ["createGateway(config: Config)", "createGateway(config: Config, options?: object)"],
    ];
    expect(errorsAfter(additions)).toBe("");
  });

  test("names each kind of break", () => {
    const breaks = [
      ["function alignTable", "function layOutTable", "alignTable"],
      ["export interface Pace", "interface Pace", "New.Pace"],
      [...added("Listener", "edited(): void"), "Assignable<Old.Listener, New.Listener>"],
      [...added("BasicDriver", "clear(): void"), "Assignable<Old.BasicDriver, New.BasicDriver>"],
      [...added("Limits", "files: number"), "Assignable<Old.ChannelPlugin, New.ChannelPlugin>"],
      ["link?: string;", "", '"Gateway.link"'],
      ["dmPolicy?:", "directPolicy?:", "${string}.dmPolicy"],
      ["line: number;", "line: string;", "Assignable<New.Problem, Old.Problem>"],
      ["index: number)", "index: number, depth: number)", "typeof New.listMarker"],
      ["changed(): void;", "", '"Watch.changed"'],
    ];
    const errors = errorsAfter(breaks);
    for (const [, , named] of breaks) expect(errors).toContain(named);
  });
});
