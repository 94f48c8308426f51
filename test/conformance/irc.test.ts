import irc from "@forkline/plugin-irc";
import { testConformance } from "@forkline/testkit";
import { describe, test } from "vitest";
import { createIrcDriver } from "../../plugins/irc/test/driver.ts";
import { lacksNgircd } from "../../plugins/irc/test/ngircd.ts";

describe.skipIf(lacksNgircd("IRC's conformance checks"))("irc", () => {
  testConformance(test, irc, createIrcDriver, { timeoutMs: 20_000 });
});
