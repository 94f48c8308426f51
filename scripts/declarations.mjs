// Writes the type declarations of the package's exports into dist/types. It runs after bundle.mjs.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { declarationOf, emitTypes } from "./emit-types.mjs";
import { readManifest, root, workspaceAliases } from "./workspace.mjs";

// Running and testing a checkout need no declarations.
if (process.env.FORKLINE_BOOTSTRAP) process.exit(0);

const outdir = join(root, process.argv[2] ?? "dist", "types");
const aliases = workspaceAliases();
const entries = ["gateway/public", "sdk", "testkit"].map(
  (name) => aliases[`@forkline/${name}`] ?? "",
);
const { devDependencies = {} } = readManifest(root);

const SPECIFIER = /(?<=^(?:import|export|\}) (?:.*from )?"|\bimport\(")[^"]+/gm;
const LIBRARY_IMPORT = /^import .* from "((?:@[^/]+\/)?[^/"]+).*/gm;

/**
 * A file's internals may name a library whose types users do not get.
 * @type {(line: string, name: string) => string}
 */
const excuse = (line, name) =>
  name in devDependencies || `@types/${name}` in devDependencies ? `// @ts-ignore\n${line}` : line;

const typesOf = emitTypes(entries);

// Only what the exports lead to is kept. Workspace names become paths, since no user has them.
const sources = new Set(entries);
for (const source of sources) {
  const text = typesOf(source).replace(SPECIFIER, (name) => {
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
