// Every start decodes the config, and so loads jschardet and iconv-lite. Their tables, 1.5 MB of
// source and 50 MB once unpacked, are needed only for a file that is not Unicode. This keeps them
// out of the bundle, as files that are read on first use.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

/** @type {(outdir: string) => import("esbuild").Plugin} */
export const encodingTablesOnDemand = (outdir) => ({
  name: "encoding tables on demand",
  setup(build) {
    /** @type {(name: string, bytes: Uint8Array) => string} Gives the file's path from a chunk. */
    const save = (name, bytes) => {
      // The bundle may hold two versions of a library.
      const file = `${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}-${name}`;
      mkdirSync(join(outdir, "chunks", "tables"), { recursive: true });
      writeFileSync(join(outdir, "chunks", "tables", file), bytes);
      return `./tables/${file}`;
    };

    // iconv-lite requires a table when it is first used.
    build.onResolve({ filter: /^\.\/tables\/.*\.json$/ }, ({ path, resolveDir }) => {
      if (!resolveDir.includes("iconv-lite")) return undefined;
      return { path: save(basename(path), readFileSync(join(resolveDir, path))), external: true };
    });

    build.onLoad({ filter: /jschardet.build.models.\w+\.bin\.js$/ }, async ({ path }) => {
      const { readBytes } = await import(pathToFileURL(path).href);
      const file = save(basename(path, ".js"), deflateSync(readBytes()));
      const contents = `
        import { readFileSync } from "node:fs";
        import { inflateSync } from "node:zlib";
        export const readBytes = () =>
          new Uint8Array(inflateSync(readFileSync(new URL("${file}", import.meta.url))));`;
      return { contents };
    });

    // jschardet also guesses each text's language from those tables, which nothing here reads.
    build.onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
      contents: "export const fillLanguages = (_bytes, results) => results;",
    }));
  },
});
