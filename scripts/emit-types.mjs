// Runs tsc to get the declarations of some entry points, and of all that they import.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { root, workspaceAliases } from "./workspace.mjs";

/** @type {(dir: string, source: string) => string} */
export const declarationOf = (dir, source) =>
  join(dir, relative(root, source)).replace(/\.tsx?$/, ".d.ts");

/**
 * Returns a function that gives the declarations of a source file.
 * @type {(entries: string[]) => (source: string) => string}
 */
export function emitTypes(entries) {
  const scratch = mkdtempSync(join(tmpdir(), "forkline-types-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const aliases = Object.entries(workspaceAliases());
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir: scratch,
    typeRoots: [join(root, "node_modules", "@types")],
    paths: Object.fromEntries(aliases.map(([name, file]) => [name, [file]])),
  };
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions, files: entries };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(config));
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  const { status } = spawnSync(process.execPath, [join(typescript, "bin", "tsc"), "-p", scratch], {
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
  return (source) => readFileSync(declarationOf(scratch, source), "utf8");
}
