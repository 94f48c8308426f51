// The yardstick: grammy straight to the Anthropic SDK. It stores nothing and keeps no history.
import Anthropic from "@anthropic-ai/sdk";
import { Bot } from "grammy";

const { botToken, apiRoot, baseURL, apiKey } = JSON.parse(process.argv[2] ?? "{}");
const anthropic = new Anthropic({ baseURL, apiKey });
const bot = new Bot(botToken, { client: { apiRoot } });

bot.on("message:text", (context) => {
  // Not awaited, so that chats are served side by side.
  void anthropic.messages
    .stream({
      model: "claude-sonnet-5-6",
      max_tokens: 16000,
      messages: [{ role: "user", content: context.message.text }],
    })
    .finalText()
    .then((text) => context.reply(text));
});
await bot.start();
