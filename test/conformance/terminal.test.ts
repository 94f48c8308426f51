import terminal, { terminalPlugin } from "@forkline/plugin-terminal";
import { testConformance } from "@forkline/testkit";
import { test } from "vitest";
import { createTerminalDriver } from "./terminal-driver.ts";

/** The streams are no settings, so each check's plugin is made around its driver's. */
let current: ReturnType<typeof createTerminalDriver>;

testConformance(
  test,
  { ...terminal, open: (context) => terminalPlugin(current.streams).open(context) },
  () => {
    current = createTerminalDriver();
    return current.driver;
  },
  { timeoutMs: 20_000 },
);
