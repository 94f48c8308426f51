import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";
import { workspaceAliases } from "./scripts/workspace.mjs";
import { TEST_NODE_OPTIONS } from "./test/support/command.ts";

/** Tests that import the source and need no build. */
const IN_PROCESS = ["{packages,plugins}/*/test/**/*.test.ts", "test/conformance/**/*.test.ts"];

/** In-process files that are too slow for the quick set: long property runs, or real timeouts. */
const SLOW = [
  "packages/models/test/**/*thinking.test.ts",
  "packages/tools/test/mcp-*.test.ts",
  "packages/core/test/text/{draft,parse,split}.test.ts",
  "packages/gateway/test/config/{shipped,watch}.test.ts",
  "plugins/{discord,slack}/test/listen.test.ts",
  "plugins/{discord,slack,telegram}/test/render.test.ts",
  "plugins/slack/test/inbound.test.ts",
  "test/conformance/broken.test.ts",
];

const REAL = ["test/real/**/*.test.ts"];
/** Run with `npm run test:real`: the tests of several gateways, and others again on PostgreSQL. */
const ONLY_ON_POSTGRES = "test/postgres/*.test.ts";
/** A file that opens SQLite's database itself cannot be among these. */
const AGAIN_ON_POSTGRES = process.env.TEST_POSTGRES_FILES?.split(" ") ?? [
  "packages/store/test/contract.test.ts",
  "test/threading/matrix.test.ts",
  "test/forks/{jobs,resume,interactive,schedule,updates,waiting}.test.ts",
  "test/edits/edits.test.ts",
  "test/conversation/{compaction,writing-again}.test.ts",
  "test/files/send.test.ts",
  "test/household/*.test.ts",
  "test/access/{pairing,link,succession}.test.ts",
  "test/reaching/{commands,signed-webhooks}.test.ts",
  "test/tools/{approvals,memory,restarts}.test.ts",
];

const globalSetup = "test/support/fresh-build.ts";
const except = (...patterns: string[]): string[] => [...configDefaults.exclude, ...patterns];

export default defineConfig({
  // Tests may use any workspace package, whatever the package under test depends on.
  resolve: { alias: workspaceAliases() },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    execArgv: TEST_NODE_OPTIONS,
    setupFiles: ["test/support/each-file.ts"],
    // A wait ends before its test does, because the wait's error says what was missing.
    provide: { waitMs: 40_000 },
    // Most tests spend much of their time waiting on a socket or a child process.
    maxWorkers: availableParallelism() + 2,
    projects: [
      {
        extends: true,
        // Files share workers and loaded modules here, which halves the set's CPU time.
        test: { name: "quick", include: IN_PROCESS, exclude: except(...SLOW), isolate: false },
      },
      { extends: true, test: { name: "slow", include: SLOW } },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["test/**/*.test.ts"],
          exclude: except(...IN_PROCESS, ...REAL, ONLY_ON_POSTGRES),
          globalSetup,
        },
      },
      {
        extends: true,
        test: {
          name: "real",
          include: REAL,
          globalSetup,
          // A hook may install a server or download a model, and a model wants every core.
          testTimeout: 300_000,
          hookTimeout: 900_000,
          provide: { waitMs: 240_000 },
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: {
          name: "postgres",
          include: [ONLY_ON_POSTGRES, ...AGAIN_ON_POSTGRES],
          globalSetup: [globalSetup, "test/postgres/global-setup.ts"],
          setupFiles: ["test/postgres/each-file.ts"],
        },
      },
    ],
  },
});
