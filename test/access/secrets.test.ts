import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

test("errors that repeat a secret leave it in no log, chat, prompt or file", async () => {
  const rules = { streaming: false };
  const channels = { telegram: rules, discord: rules, slack: rules };
  const world = await startWorld({ apps: APPS, config: { channels, log: { level: "debug" } } });
  const { telegram, discord, slack } = world.apps;
  const secrets = [
    ...[world.model.apiKey, telegram.settings.botToken, discord.settings.token],
    ...[slack.settings.botToken, slack.settings.appToken],
  ];
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]);
  const leak = `no such page https://example.org/?q=${forms.join("&q=")}`;
  const chat = world.direct("telegram");

  world.model.script({ status: 400, message: leak });
  await chat.ask("the model fails", "no such page");
  telegram.answerNext("sendMessage", ({ json }) =>
    json(403, { ok: false, error_code: 403, description: leak }),
  );
  await chat.say("the send fails");
  await world.logged(({ msg }) => msg === "A message cannot be delivered");
  for (const app of APPS) {
    world.apps[app].failNext({ kind: "reset-before" });
    await world.direct(app).ask(`a reset on ${app}`);
  }
  await world.stop();

  const files = readdirSync(world.dataDir, { withFileTypes: true }).filter((one) => one.isFile());
  const everywhere = {
    log: JSON.stringify(world.logs),
    chat: JSON.stringify(telegram.messages()),
    prompts: world.model.requests.map(({ raw }) => raw).join(),
    files: files.map(({ name }) => readFileSync(join(world.dataDir, name), "latin1")).join(),
  };
  expect(everywhere.log).toContain("q=[redacted]");
  const leaks = Object.entries(everywhere).filter(([, text]) =>
    forms.some((form) => text.includes(form)),
  );
  expect(leaks.map(([where]) => where)).toEqual([]);
});
