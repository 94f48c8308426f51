/** Compares a release's frozen declarations with newer ones, by a program that tsc must accept. */
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { frozenPath, frozenText } from "./releases.ts";

/** Each import name, and its file under a release's `types/`. */
export const ENTRIES = { forkline: "index", "forkline/sdk": "sdk", "forkline/testkit": "testkit" };

/**
 * Every other type is both built and read by users. These are only read, so they may gain required
 * members.
 */
const ONLY_READ = ["Config", "Gateway", "Problem", "Exchange", "Loopback", "PluginCheck"];
/** These are only built, so they may accept more values. */
const ONLY_BUILT = [
  ...["LoadOptions", "ChannelPlugin", "Setting", "SettingsSchema", "SuiteOptions"],
  ...["PluginRegistry", "Threading", "Limits"],
];
/** `types/program.ts` calls these, as tsc cannot compare their signatures across two copies. */
const CALLED = ["definePlugin", "createGateway"];
const TYPE_ARGUMENTS: Record<string, string> = {
  ChannelContext: "<{ url: string }>",
  SettingsOf: '<{ url: { type: "url"; description: "" } }>',
};

export function exportsOf(release: string, file: string): { kind: string; name: string }[] {
  const text = frozenText(release, `types/${file}.d.ts`);
  const found = text.matchAll(/^export (?:declare )?(interface|type|class|function|const) (\w+)/gm);
  return [...found].map(([, kind = "", name = ""]) => ({ kind, name }));
}

function assertions(kind: string, name: string): string[] {
  const isType = kind === "interface" || kind === "type";
  const [was, is] = ["Old", "New"].map((side) =>
    isType ? `${side}.${name}${TYPE_ARGUMENTS[name] ?? ""}` : `typeof ${side}.${name}`,
  );
  const readable = !ONLY_BUILT.includes(name) && !CALLED.includes(name);
  return [
    `None<Lost<${was}, ${is}, "${name}">>`,
    ...(kind === "class" ? [`None<Lost<Old.${name}, New.${name}, "${name}">>`] : []),
    ...(readable ? [`Assignable<${is}, ${was}>`] : []),
    ...(isType && !ONLY_READ.includes(name) ? [`Assignable<${was}, ${is}>`] : []),
  ];
}

function comparison(release: string, entry: string, file: string): string {
  const checks = exportsOf(release, file).flatMap(({ kind, name }) => assertions(kind, name));
  return [
    `import type * as New from "${entry}";`,
    `import type * as Old from "./frozen/${file}.js";`,
    'import type { Assignable, Lost, None } from "./compatible.js";',
    ...checks.map((check, index) => `export type Check${index} = ${check};`),
  ].join("\n");
}

/**
 * Gives tsc's errors, each with its line of source. `dir` is an empty folder in the checkout, where
 * the types of Node and mdast are found. `declarations` has a file for each import name.
 */
export function typeErrors(
  release: string,
  dir: string,
  declarations: Record<string, string>,
): string[] {
  cpSync(frozenPath(release, "types"), join(dir, "frozen"), { recursive: true });
  cpSync(frozenPath(release, "mychat"), join(dir, "mychat"), { recursive: true });
  cpSync(new URL("compatible.d.ts", import.meta.url), join(dir, "compatible.d.ts"));
  for (const [entry, file] of Object.entries(ENTRIES)) {
    writeFileSync(join(dir, `${file}.check.ts`), comparison(release, entry, file));
  }
  const config = {
    extends: fileURLToPath(new URL("../../../tsconfig.base.json", import.meta.url)),
    compilerOptions: {
      checkJs: true,
      noUncheckedIndexedAccess: false,
      // An import that a declaration cannot resolve would otherwise be `any`, and fit everything.
      skipLibCheck: false,
      paths: Object.fromEntries(Object.entries(declarations).map(([name, file]) => [name, [file]])),
    },
    files: [
      ...Object.values(ENTRIES).map((file) => `${file}.check.ts`),
      "frozen/program.ts",
      ...["index.js", "test/driver.js", "test/server.js"].map((file) => `mychat/${file}`),
    ],
  };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(join(dir, "package.json"), '{ "type": "module" }');

  const tsc = join(createRequire(import.meta.url).resolve("typescript/package.json"), "../bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: dir,
    encoding: "utf8",
  });
  if (status === 0) return [];
  return `${stdout}${stderr}`.split(/\n(?=\S)/).map((error) => {
    const [, file, line] = /^(.+?)\((\d+),\d+\): /.exec(error) ?? [];
    const source = file && readFileSync(join(dir, file), "utf8").split("\n")[Number(line) - 1];
    return `${source ?? ""}\n${error}`;
  });
}
