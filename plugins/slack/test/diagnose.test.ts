import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BOT_SCOPES } from "../src/config.ts";
import { SHORTCUTS } from "./emulator.ts";
import { open, setUp } from "./harness.ts";

test("a sound app passes, and no socket is opened", async () => {
  const { slack, channel } = await setUp();
  expect((await channel.diagnose()).map((finding) => finding.status)).toEqual(["ok", "ok", "ok"]);
  expect(slack.totalConnections).toBe(0);
});

test("each missing scope is named with its fix", async () => {
  const { channel } = await setUp({ missingScopes: ["files:read", "im:history"] });
  const problems = (await channel.diagnose()).filter((finding) => finding.status === "problem");
  expect(problems.map((finding) => finding.fix?.split(" ")[1])).toEqual([
    "files:read",
    "im:history",
  ]);
});

test("an app that lacks only the scopes for uploads and reactions gets warnings", async () => {
  const missingScopes = ["files:write", "reactions:read", "reactions:write"];
  const { channel } = await setUp({ missingScopes });
  expect((await channel.diagnose()).filter(({ status }) => status !== "ok")).toMatchObject(
    missingScopes.map((scope) => ({ status: "warning", fix: expect.stringContaining(scope) })),
  );
});

test("swapped tokens are both reported", async () => {
  const { botToken, appToken, apiRoot } = (await setUp()).slack.settings;
  const channel = await open({ botToken: appToken, appToken: botToken, apiRoot });
  expect(await channel.diagnose()).toMatchObject([
    { status: "problem", fix: expect.stringContaining("xoxb-") },
    { status: "problem", fix: expect.stringContaining("xapp-") },
  ]);
});

test("an outage is not blamed on the tokens", async () => {
  const { slack, channel } = await setUp();
  await slack.close();
  const finding = { status: "problem", fix: expect.stringContaining("network") };
  expect(await channel.diagnose()).toMatchObject([finding, finding]);
});

test("the manifest asks for exactly the scopes that are checked", () => {
  const file = new URL("../../../config/slack-manifest.yaml", import.meta.url);
  const manifest = parse(readFileSync(file, "utf8"));
  expect(manifest.oauth_config.scopes.bot).toEqual(Object.keys(BOT_SCOPES));
  expect(manifest.settings.socket_mode_enabled).toBe(true);
  expect(manifest.features.shortcuts).toMatchObject(
    Object.entries(SHORTCUTS).map(([name, id]) => ({ name, type: "message", callback_id: id })),
  );
});
