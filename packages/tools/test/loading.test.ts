import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test.each([
  ["models", "src/echo.ts"],
  ["tools", "src/mcp/server.ts"],
])(
  "importing the package %s loads neither the Anthropic SDK nor the MCP SDK",
  async (name, loaded) => {
    const { metafile } = await build({
      absWorkingDir: fileURLToPath(new URL(`../../${name}`, import.meta.url)),
      entryPoints: ["src/index.ts"],
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      metafile: true,
      write: false,
    });
    const eager = new Set(["src/index.ts"]);
    for (const file of eager) {
      for (const { path, kind } of metafile.inputs[file]?.imports ?? []) {
        if (kind !== "dynamic-import") eager.add(path);
      }
    }
    expect(eager).toContain(loaded);
    expect([...eager].filter((path) => /^@(anthropic-ai|modelcontextprotocol)/.test(path))).toEqual(
      [],
    );
  },
);
