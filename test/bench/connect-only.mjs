// The yardstick for all three apps: it imports the four SDKs, connects, and says so.
import { once } from "node:events";
import Anthropic from "@anthropic-ai/sdk";
import { App } from "@slack/bolt";
import { Client, Events, GatewayIntentBits } from "discord.js";
import { Bot } from "grammy";

const { telegram, discord, slack, baseURL, apiKey } = JSON.parse(process.argv[2] ?? "{}");
new Anthropic({ baseURL, apiKey });

const bot = new Bot(telegram.botToken, { client: { apiRoot: telegram.apiRoot } });
const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: discord.apiRoot } });
const app = new App({
  token: slack.botToken,
  appToken: slack.appToken,
  socketMode: true,
  clientOptions: { slackApiUrl: slack.apiRoot },
  logLevel: "error",
});

await Promise.all([
  new Promise((onStart) => bot.start({ onStart })),
  once(client, Events.ClientReady),
  client.login(discord.token),
  app.start(),
]);
console.log("connected");
