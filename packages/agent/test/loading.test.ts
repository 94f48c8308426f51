import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("importing the package loads neither the Anthropic SDK nor the MCP SDK", async () => {
  const { metafile } = await build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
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
  expect(eager).toContain("src/mcp/server.ts");
  expect([...eager].filter((path) => /^@(anthropic-ai|modelcontextprotocol)/.test(path))).toEqual(
    [],
  );
});
