/** Runs the config of docs/household.md, and each row of the table under it. */
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sign } from "@octokit/webhooks-methods";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";
import { lastTurn, turns } from "../tools/support.ts";
import { obeyOrders, order } from "./support.ts";

const guide = readFileSync(new URL("../../docs/household.md", import.meta.url), "utf8");
const SECRET = "a secret of the team";

test("the guide's config serves a family and a team", async () => {
  const world = await openWorld({ apps: ["telegram", "slack"] });
  const { telegram, slack } = world.apps;
  const ops = world.group("slack");
  const yaml = /```yaml\n(.*?)```/s
    .exec(guide)[1]
    .replaceAll("C0OPS", ops.place.chatId)
    .replace(/U0(SAM|LEE|MAX)/g, (_, name) => slack.user({ SAM: 1, LEE: 3, MAX: 4 }[name]));
  world.configure({ ...parse(yaml), http: { port: 0 } });
  copyFileSync(new URL("module.mjs", import.meta.url), join(world.dir, "tools.mjs"));
  const variables = [
    `TELEGRAM_BOT_TOKEN=${telegram.settings.botToken}`,
    `SLACK_BOT_TOKEN=${slack.settings.botToken}`,
    `SLACK_APP_TOKEN=${slack.settings.appToken}`,
    `GITHUB_WEBHOOK_SECRET=${SECRET}`,
  ];
  writeFileSync(join(world.dir, ".env"), variables.join("\n"));
  obeyOrders(world);
  const { url } = await world.start();

  const kim = world.direct("telegram", 2);
  await kim.ask(order("lights"), "switched");
  await kim.ask(order("deploy"), "There is no tool named deploy.");

  const [lee, max] = [world.direct("slack", 3), world.direct("slack", 4)];
  await max.ask(order("deploy"), "This waits for approval by lee.");
  await lee.press(await lee.next("max asked Ada for this"), "Allow");
  await max.next("deployed");

  const samAtHome = world.direct("telegram");
  await samAtHome.ask("the quince is ripe");
  expect(lastTurn(world).system).toContain("You are Hugo");
  await world.direct("slack").ask("the build is red");
  expect(lastTurn(world).system).toContain("You are Ada");
  expect(lastTurn(world).text).not.toContain("quince");

  await ops.as(4).say("let me in");
  await ops.as(3).ask("all quiet");
  expect(turns(world).filter(({ text }) => text.includes("let me in"))).toEqual([]);

  const body = '{"conclusion":"failure"}';
  const headers = { "x-hub-signature-256": await sign(SECRET, body) };
  await fetch(`${url}/hooks/ci`, { method: "POST", headers, body });
  expect(await ops.next("Say what broke.")).toMatchObject({ pinged: true });
  expect(lastTurn(world).system).toContain("You are Ada");

  const { stdout } = await world.cli("explain", "slack", "--chat", ops.place.chatId);
  expect(stdout).toContain("channels.slack.assistant");

  await world.stop();
  const { clock } = await startInProcess(world);
  clock.advance(24 * 60 * 60_000);
  await samAtHome.next("What is on today?");
  expect(world.refused()).toEqual([]);
});
