import discord from "@forkline/plugin-discord";
import slack from "@forkline/plugin-slack";
import telegram from "@forkline/plugin-telegram";
import { testConformance } from "@forkline/testkit";
import { describe, test } from "vitest";
import { startDiscord } from "../../plugins/discord/test/emulator.ts";
import { startSlack } from "../../plugins/slack/test/emulator.ts";
import { startTelegram } from "../../plugins/telegram/test/emulator.ts";

const patient = { timeoutMs: 20_000 };

describe("telegram", () => {
  const createDriver = async () => Object.assign(await startTelegram(), { redelivers: true });
  testConformance(test, telegram, createDriver, patient);
});
describe("discord", () => testConformance(test, discord, startDiscord, patient));
describe("slack", () => testConformance(test, slack, startSlack, patient));
