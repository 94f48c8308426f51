import webchat from "@forkline/plugin-webchat";
import { testConformance } from "@forkline/testkit";
import { test } from "vitest";
import { startWebchat, type WebchatDriver } from "../../plugins/webchat/test/driver.ts";

/** The page connects to the channel, so each check's plugin is the one that its driver watches. */
let current: WebchatDriver;

testConformance(
  test,
  { ...webchat, open: (context) => current.plugin.open(context) },
  async () => {
    current = await startWebchat();
    return { ...current, redelivers: true };
  },
  { timeoutMs: 20_000 },
);
