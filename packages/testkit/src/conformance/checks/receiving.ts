import { type Check, DriverLacks, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { uniqueWord } from "../trial.ts";

const DAY = 86_400_000;

export const receiving: Check[] = [
  {
    name: "a direct message arrives with its id, place, sender and text",
    fix: "Call listener.message({ id, place: { chatId, chatType }, sender: { id, name }, text }) with plain JSON. Every id is a string, and sentAt is in milliseconds.",
    blocksLaterChecks: true,
    async run(trial) {
      await trial.connect();
      const word = uniqueWord();
      const id = await trial.say(word);
      const message = await trial.heard(word);
      ensureJson("message", message);
      const { sender, sentAt = Date.now() } = message;
      ensure(typeof message.id === "string" && message.id, `message.id is ${show(message.id)}.`);
      if (id !== undefined) ensureEqual("message.id", message.id, String(id));
      ensurePlace("message.place", message.place, trial.direct());
      ensureEqual("message.sender.id", sender?.id, trial.user());
      ensure(typeof sender.name === "string", `message.sender.name is ${show(sender.name)}.`);
      ensure(!sender.isBot, "A person is reported as a bot, and the host ignores bots.");
      ensureEqual("message.text", message.text, word);
      const isRecent = Math.abs(Date.now() - sentAt) < DAY;
      ensure(isRecent, `message.sentAt is ${show(sentAt)}, which is more than a day from now.`);
    },
  },
  {
    name: "text arrives as it was written",
    fix: "Read UTF-8, and undo the platform's own escapes.",
    async run(trial) {
      await trial.connect();
      const word = uniqueWord();
      const text = `${word} naïve 日本語 🙂 a < b & "c" 100% \\n`;
      await trial.say(text);
      ensureEqual("message.text", (await trial.heard(word)).text, text);
    },
  },
  {
    name: "messages arrive in order, each with its own id",
    fix: "Await each listener.message() before the next. The host answers an id once, so two messages may never share one, even with the same text.",
    async run(trial) {
      const listener = await trial.connect();
      const [twice, last] = [uniqueWord(), uniqueWord()];
      for (const text of [twice, twice, last]) await trial.say(text);
      await trial.heard(last);
      const byId = new Map(listener.messages.map(({ id, text }) => [id, text]));
      ensureEqual("What the host would answer", [...byId.values()], [twice, twice, last]);
    },
  },
  {
    name: "two people have their own ids and direct chats",
    fix: "Take sender.id and place.chatId from the platform's own ids. Access and privacy rest on them.",
    async run(trial) {
      if (trial.user(1) === trial.user(2)) throw new DriverLacks("The driver has only one person.");
      const first = await trial.ask();
      const second = await trial.ask({ from: trial.user(2), place: trial.direct(2) });
      ensureEqual("The second person's sender.id", second.sender.id, trial.user(2));
      ensurePlace("The second person's place", second.place, trial.direct(2));
      ensure(first.place.chatId !== second.place.chatId, "Two people share a direct chat.");
    },
  },
  {
    name: "a mention in a group is reported, and taken out of the text",
    fix: "In a group, set mentioned: true where the message names the assistant, and remove the mention from text. Pass the other messages on too.",
    async run(trial) {
      const place = await trial.group();
      const named = await trial.ask({ place, mention: true });
      ensurePlace("message.place", named.place, place);
      ensureEqual("message.mentioned", named.mentioned, true);
      ensure(/^\w+$/.test(named.text), `The mention is still in the text: ${show(named.text)}`);
      ensure(!(await trial.ask({ place })).mentioned, "A message with no mention is `mentioned`.");
    },
  },
];
