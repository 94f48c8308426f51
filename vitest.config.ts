import { defineConfig } from "vitest/config";
import { workspaceAliases } from "./scripts/workspace.mjs";

export default defineConfig({
  // Tests may use any workspace package, whatever the package under test depends on.
  resolve: { alias: workspaceAliases() },
  test: {
    include: ["{packages,plugins}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
