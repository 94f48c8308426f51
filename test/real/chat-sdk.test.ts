/** The five real adapters in one built gateway, each pointed at a stand-in on 127.0.0.1. */
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadConfig } from "@forkline/gateway";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { startGoogleChat } from "../../plugins/chat-sdk/test/stand-ins/gchat.ts";
import { startGitHub } from "../../plugins/chat-sdk/test/stand-ins/github.ts";
import { startTeams, TEAMS_MODULE } from "../../plugins/chat-sdk/test/stand-ins/teams.ts";
import { startTwilio } from "../../plugins/chat-sdk/test/stand-ins/twilio.ts";
import { startWhatsApp } from "../../plugins/chat-sdk/test/stand-ins/whatsapp.ts";
import { World } from "../support/world.ts";

const ADAPTERS = fileURLToPath(new URL("../../plugins/chat-sdk/node_modules", import.meta.url));

const platforms = {
  whatsapp: await startWhatsApp(),
  sms: await startTwilio(),
  github: await startGitHub(),
  teams: await startTeams(),
  gchat: await startGoogleChat(),
};
const { whatsapp, sms, github, teams, gchat } = platforms;
const sam = { from: whatsapp.user(1) };
let world: World;
let url: string;

async function start() {
  url = String((await world.start()).url);
  for (const [name, platform] of Object.entries(platforms)) {
    platform.setWebhook(`${url}/channels/${name}/default`);
  }
}

beforeAll(async () => {
  const identities = [
    `whatsapp:${sam.from}`,
    `sms:${sms.user(1)}`,
    `github:${github.user(1)}`,
    "teams:sam-object-id",
    "gchat:sam@example.org",
  ];
  const channels = Object.fromEntries(
    Object.entries(platforms).map(([name, { settings }]) => [
      name,
      { plugin: "chat-sdk", ...settings, pacing: false, replyToMode: "first" },
    ]),
  );
  const people = { sam: { owner: true, identities } };
  const config = {
    channels,
    people,
    http: { port: 0, token: "the-token" },
    log: { level: "debug" },
  };
  world = await World.open({ apps: [], config });
  symlinkSync(ADAPTERS, join(world.dir, "node_modules"));
  writeFileSync(join(world.dir, "teams.mjs"), TEAMS_MODULE);
  await start();
});
afterAll(() => Promise.all([world, ...Object.values(platforms)].map((each) => each.close())));

const shown = (platform, text) =>
  platform.until(() => platform.messages().find((message) => message.text?.includes(text)));

test("under first, a long WhatsApp answer arrives whole and quotes once", async () => {
  const words = Array.from({ length: 1500 }, (_, index) => `word${index}`);
  world.model.script(words.join(" "));
  const id = await whatsapp.say({ ...sam, text: "A long one, please" });
  await shown(whatsapp, words.at(-1));
  const parts = whatsapp.messages();
  expect(parts.map(({ replyToId }) => replyToId)).toEqual([id, undefined, undefined, undefined]);
  expect(parts.flatMap(({ text }) => text.split(" "))).toEqual(words);
});

test("a WhatsApp button resumes its job", async () => {
  const input = { message: "Book the ferry?", buttons: ["Yes", "No"] };
  world.model.script({ calls: [{ name: "ping_user", input }] }, "Asked.");
  await whatsapp.say({ ...sam, text: "/bg Look into ferries" });
  await whatsapp.press(await shown(whatsapp, "Book the ferry?"), "No", sam.from);
  await shown(whatsapp, "You said: No");
  const card = await shown(whatsapp, "You are in the fork");
  await whatsapp.press(card, "Discard", sam.from);
});

test("an SMS is answered, and its late failure is among the failed deliveries", async () => {
  await sms.say({ from: sms.user(1), text: "by SMS" });
  const { id, place } = await shown(sms, "You said: by SMS");
  await sms.failLater(place, id);
  await world.logged(({ msg }) => msg === "A message was sent, and not delivered");
  const failures = async () => {
    const response = await fetch(`${url}/api/failures`, {
      headers: { authorization: "Bearer the-token" },
    });
    return response.text();
  };
  await expect.poll(failures, { timeout: 20_000 }).toContain("undelivered (error 30003)");
});

test("GitHub answers a mention in its issue, and no other comment", async () => {
  const [place, from] = [github.group(), github.user(1)];
  await github.say({ place, from, text: "talk among people" });
  await github.say({ place, from, text: "on GitHub", mention: true });
  expect(await shown(github, "on GitHub")).toMatchObject({ place });
  expect(github.messages()).toHaveLength(1);
});

test("Teams carries a question and its answer, in a direct chat and in a channel's thread", async () => {
  expect((await teams.notify({ text: "forged" }, "wrong")).status).toBe(401);
  expect((await teams.notify({ text: "is 1 < 2 > 0?" })).status).toBe(200);
  expect(await shown(teams, "You said: is 1 < 2 > 0?")).toMatchObject({ conversation: "a:sam" });
  const conversation = "19:general@thread.tacv2;messageid=17";
  await teams.mention(conversation, "in a channel");
  expect(await shown(teams, "in a channel")).toMatchObject({ conversation });
  expect(JSON.stringify(teams.messages())).not.toMatch(/forged|<at>|nbsp/);
});

test("a Teams card's button resumes its job", async () => {
  const input = { message: "Book the train?", buttons: ["Early", "Late"] };
  world.model.script({ calls: [{ name: "ping_user", input }] }, "Asked.");
  await teams.notify({ text: "/bg Look into trains" });
  const { id, card } = await teams.until(() => teams.messages().find((message) => message.card));
  await teams.notify({ replyToId: id, value: card.actions[1].data });
  await shown(teams, "You said: Late");
});

test("Google Chat carries a question and its answer, in a direct chat and in a space's thread", async () => {
  await gchat.say("spaces/direct", "from Google Chat");
  expect((await shown(gchat, "You said: from Google Chat")).id).toMatch(/^spaces\/direct\//);
  const thread = "spaces/team/threads/one";
  await gchat.say("spaces/team", "tell <users/all>", thread);
  const answer = await shown(gchat, "users/all");
  expect(answer.thread).toBe(thread);
  expect(answer.text).not.toContain("<users/");
});

test("a message whose request succeeded is answered once after a kill", async () => {
  const never = new Promise(() => {});
  world.model.script({ text: "lost", hold: never });
  await sms.say({ from: sms.user(1), text: "before the kill" });
  await world.model.until(() => JSON.stringify(world.model.requests).includes("before the kill"));
  await world.stop("SIGKILL");
  await start();
  await shown(sms, "before the kill");
  await sms.say({ from: sms.user(1), text: "after the kill" });
  await shown(sms, "after the kill");
  expect(sms.messages().filter(({ text }) => text.includes("before the kill"))).toHaveLength(1);
});

test("the log holds no option's secret, and none of a stranger's words", async () => {
  await whatsapp.say({ from: whatsapp.user(3), text: "a stranger's words" });
  await shown(whatsapp, "pairing code");
  expect(JSON.stringify(world.logs)).not.toMatch(
    /access-token|app-secret|auth-token|api-key|stranger's words/,
  );
});

test("each set-up in the guide is a valid config, and a login in place of an id is warned of", async () => {
  const guide = readFileSync(new URL("../../docs/chat-sdk.md", import.meta.url), "utf8");
  const blocks = [...guide.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, yaml]) => yaml);
  expect(blocks).toHaveLength(5);
  const value = JSON.stringify({ client_email: "bot@example.org", private_key: "key" });
  const env = Object.fromEntries(
    [...guide.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, value]),
  );
  const file = join(world.dir, "guide.yaml");
  function load(yaml) {
    const config = parse(yaml);
    for (const [name, { options }] of Object.entries(config.channels))
      options.apiUrl = platforms[name].url;
    writeFileSync(file, stringify(config));
    return loadConfig({ file, env, home: world.dir });
  }
  for (const yaml of blocks) expect((await load(yaml)).warnings).toEqual([]);
  expect((await load(blocks[4].replace("583231", "octocat"))).warnings).toHaveLength(1);
  await expect(load(blocks[4].replace(/ +userName.*\n/, ""))).rejects.toThrow("needs userName");
});
