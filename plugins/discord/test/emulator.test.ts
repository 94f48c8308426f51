import { expect, test } from "vitest";
import { setUp } from "./harness.ts";

const button = { type: 2, style: 2, label: "A", custom_id: "a" };
const row = (...components) => ({ content: "a", components: [{ type: 1, components }] });

async function post(body) {
  const { discord, dm } = await setUp();
  const { apiRoot, token } = discord.settings;
  await fetch(`${apiRoot}/v10/channels/${dm.chatId}/messages`, {
    method: "POST",
    headers: { authorization: `Bot ${token}` },
    body: JSON.stringify(body),
  });
  return discord;
}

test.each([
  ["blank text", { content: " \n" }],
  ["2,001 characters", { content: "a".repeat(2001) }],
  ["a long nonce", { content: "a", nonce: "n".repeat(26) }],
  ["a missing target", { content: "a", message_reference: { message_id: "1" } }],
  ["two buttons with one id", row(button, button)],
  ["a long label", row({ ...button, label: "a".repeat(81) })],
])("the emulator refuses %s", async (_, body) => {
  const discord = await post(body);
  expect([discord.messages(), discord.refused]).toMatchObject([[], [{ status: 400 }]]);
});

test.each(["@everyone", "<@5>", "<@&5>"])(
  "in the emulator, %s pings by default",
  async (content) => {
    expect((await post({ content })).messages()).toMatchObject([{ pinged: true }]);
  },
);
