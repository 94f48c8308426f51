// The yardstick for streams: like relay.mjs, but it shows the unformatted text once a second.
import Anthropic from "@anthropic-ai/sdk";
import { Bot } from "grammy";

const LIMIT = 4096;
const { botToken, apiRoot, baseURL, apiKey } = JSON.parse(process.argv[2] ?? "{}");
const anthropic = new Anthropic({ baseURL, apiKey });
const bot = new Bot(botToken, { client: { apiRoot } });

/** @type {(chatId: number, question: string) => Promise<void>} */
async function answer(chatId, question) {
  /** @type {{ id: number, text: string }[]} */
  const sent = [];
  let text = "";
  const show = async () => {
    for (let index = 0; index * LIMIT < text.length; index++) {
      const part = text.slice(index * LIMIT, (index + 1) * LIMIT).trim();
      const earlier = sent[index];
      if (earlier && earlier.text !== part) await bot.api.editMessageText(chatId, earlier.id, part);
      const id = earlier?.id ?? (await bot.api.sendMessage(chatId, part)).message_id;
      sent[index] = { id, text: part };
    }
  };
  let showing = Promise.resolve();
  const previews = setInterval(() => {
    showing = showing.then(show);
  }, 1000);
  await anthropic.messages
    .stream({
      model: "claude-sonnet-5-6",
      max_tokens: 16000,
      messages: [{ role: "user", content: question }],
    })
    .on("text", (delta) => {
      text += delta;
    })
    .done();
  clearInterval(previews);
  await showing.then(show);
}

bot.on("message:text", ({ chat, message }) => void answer(chat.id, message.text));
await bot.start();
