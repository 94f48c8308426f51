// Writes the type declarations of the package's exports into dist/types. It runs after bundle.mjs.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { readManifest, root, workspaceAliases } from "./workspace.mjs";

// Running and testing a checkout need no declarations.
if (process.env.FORKLINE_BOOTSTRAP) process.exit(0);

const outdir = join(root, process.argv[2] ?? "dist", "types");
const aliases = workspaceAliases();
const entries = ["gateway/public", "sdk", "testkit"].map(
  (name) => aliases[`@forkline/${name}`] ?? "",
);
const { devDependencies = {} } = readManifest(root);
const scratch = mkdtempSync(join(tmpdir(), "forkline-types-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const SPECIFIER = /(?<=^(?:import|export|\}) (?:.*from )?"|\bimport\(")[^"]+/gm;
const LIBRARY_IMPORT = /^import .* from "((?:@[^/]+\/)?[^/"]+).*/gm;

/** @type {(dir: string, source: string) => string} */
const declarationOf = (dir, source) =>
  join(dir, relative(root, source)).replace(/\.tsx?$/, ".d.ts");

function emit() {
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir: scratch,
    typeRoots: [join(root, "node_modules", "@types")],
    paths: Object.fromEntries(Object.entries(aliases).map(([name, file]) => [name, [file]])),
  };
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions, files: entries };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(config));
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  const { status } = spawnSync(process.execPath, [join(typescript, "bin", "tsc"), "-p", scratch], {
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * A file's internals may name a library whose types users do not get.
 * @type {(line: string, name: string) => string}
 */
const excuse = (line, name) =>
  name in devDependencies || `@types/${name}` in devDependencies ? `// @ts-ignore\n${line}` : line;

emit();

// Only what the exports lead to is kept. Workspace names become paths, since no user has them.
const sources = new Set(entries);
for (const source of sources) {
  const text = readFileSync(declarationOf(scratch, source), "utf8").replace(SPECIFIER, (name) => {
    const target = name.startsWith(".") ? resolve(dirname(source), name) : aliases[name];
    if (!target) return name;
    sources.add(target);
    const path = relative(dirname(source), target).replaceAll("\\", "/");
    return path.replace(/^(?!\.)/, "./").replace(/\.tsx?$/, ".js");
  });
  const file = declarationOf(outdir, source);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text.replace(LIBRARY_IMPORT, excuse));
}
