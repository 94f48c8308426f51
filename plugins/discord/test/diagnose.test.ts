import { expect, test } from "vitest";
import { setUp } from "./harness.ts";

test("a bot that is set up passes, and no connection is opened", async () => {
  const { discord, channel } = await setUp();
  expect((await channel.diagnose()).map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  expect(discord.gateway.counts.opened).toBe(0);
});

test.each([
  [{ settings: { token: "wrong" } }, "problem", "Reset Token"],
  [{ contentIntent: false }, "problem", "Message Content Intent"],
  [{ inServer: false }, "warning", "permissions=70677981924416"],
])("%j is a %s, with its fix", async (options, status, fix) => {
  const { channel } = await setUp(options);
  const findings = (await channel.diagnose()).filter((finding) => finding.status !== "ok");
  expect(findings).toMatchObject([{ status, fix: expect.stringContaining(fix) }]);
});

test("the permissions that a server does not grant are named", async () => {
  const { channel } = await setUp({ missingPermissions: ["AttachFiles", "AddReactions"] });
  const message = expect.stringMatching(/Test server.* lack Attach Files .*, Add Reactions [^,]*$/);
  const findings = (await channel.diagnose()).filter((finding) => finding.status !== "ok");
  expect(findings).toMatchObject([{ status: "warning", message }]);
});

test("Discord being out of reach is a finding, not an error", async () => {
  const { discord, channel } = await setUp();
  await discord.close();
  expect(await channel.diagnose()).toMatchObject([
    { status: "problem", message: expect.stringContaining("ECONNREFUSED") },
  ]);
});
