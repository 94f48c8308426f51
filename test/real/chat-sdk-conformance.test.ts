/** The real adapters, through the bridge, against stand-ins that sign their requests. */
import { checkPlugin } from "@forkline/testkit";
import { expect, test } from "vitest";
import plugin from "../../plugins/chat-sdk/src/index.ts";
import { importModule } from "../../plugins/chat-sdk/test/adapters.ts";
import { startGitHub } from "../../plugins/chat-sdk/test/stand-ins/github.ts";
import { startTwilio } from "../../plugins/chat-sdk/test/stand-ins/twilio.ts";
import { startWhatsApp } from "../../plugins/chat-sdk/test/stand-ins/whatsapp.ts";

const options = { timeoutMs: 20_000, importModule };

const FOR_ALL = [
  "a request is handled",
  "a request with a wrong",
  "a repeated request",
  "a rate limit",
  "a part of the largest",
];

async function check(createDriver, mustPass) {
  const results = await checkPlugin(plugin, createDriver, options);
  for (const start of [...FOR_ALL, ...mustPass]) {
    expect(results.find(({ name }) => name.startsWith(start))).toMatchObject({ status: "passed" });
  }
  return results.filter(({ status }) => status === "failed");
}

test("WhatsApp passes, apart from a download, which its adapter refuses from a local address", async () => {
  const mustPass = [
    "a part is a reply",
    "a press",
    "a failure that",
    "sendFile",
    "every declared",
    "react puts",
  ];
  expect(await check(startWhatsApp, mustPass)).toMatchObject([
    {
      name: expect.stringMatching(/^a file arrives/),
      message: expect.stringMatching(/^download threw DeliveryError: Refusing to fetch/),
    },
  ]);
});

test("Twilio passes", async () => {
  expect(
    await check(startTwilio, ["a file arrives", "a stalled download", "a failure that"]),
  ).toEqual([]);
});

test("GitHub passes", async () => {
  const mustPass = [
    "a mention",
    "a message in a thread",
    "the assistant's text notifies",
    "react puts",
  ];
  expect(await check(startGitHub, mustPass)).toEqual([]);
});
