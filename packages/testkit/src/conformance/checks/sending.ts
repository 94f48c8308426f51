import { type Check, DriverLacks, ensure, ensureEqual, onlyIf, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";
import { sizeOf } from "./rendering.ts";

/** As much of `filler` as fits in one part, between two words. */
export function fullest(
  trial: Trial,
  first: string,
  filler: string,
  last: string,
  textLength = trial.plugin.limits.textLength,
): string {
  const text = (count: number): string => `${first} ${filler.repeat(count)} ${last}`;
  let [fits, over] = [0, textLength];
  while (over - fits > 1) {
    const count = Math.floor((fits + over) / 2);
    if (sizeOf(trial.render(text(count))) <= textLength) fits = count;
    else over = count;
  }
  return text(fits);
}

export const sending: Check[] = [
  {
    name: "send delivers a part once, and gives its id",
    fix: "Send part.content.text to part.place, and return the platform's id for it as a string. Where there is none, return part.key.",
    blocksLaterChecks: true,
    async run(trial) {
      const { place } = await trial.ask();
      const [first, second] = [await trial.send(place), await trial.send(place)];
      ensure(typeof first.id === "string" && first.id, `send gave ${show(first.id)}.`);
      if (first.shown.id) ensureEqual("The id from send", first.id, String(first.shown.id));
      ensure(first.id !== second.id, `Two sends gave the one id ${show(first.id)}.`);
      ensurePlace("The message's place", first.shown.place, place);
      ensureEqual("The number of copies", (await trial.showing(first.shown.text)).length, 1);
    },
  },
  {
    name: "a part goes to its own place, not to the last one heard from",
    fix: "Send to part.place. Never remember a current chat.",
    async run(trial) {
      const { place } = await trial.ask();
      const elsewhere = trial.driver.group ? await trial.group() : trial.direct(2);
      await trial.ask({ place: elsewhere, from: trial.user(2) });
      for (const target of [place, elsewhere]) {
        ensurePlace("The message's place", (await trial.send(target)).shown.place, target);
      }
    },
  },
  {
    name: "a job can write to a person by their id",
    fix: "Where a direct chat's id is not the person's, add directChat(senderId), and return its place.",
    async run(trial) {
      onlyIf(trial.direct().chatType === "direct", "The platform has no direct chats.");
      const { place, sender } = await trial.ask();
      const found = await trial.deadline.step("directChat", () =>
        trial.channel.directChat?.(sender.id),
      );
      const { shown } = await trial.send(found ?? { chatId: sender.id, chatType: "direct" });
      ensurePlace("The message's place", shown.place, place);
    },
  },
  {
    name: "the assistant's own messages are not taken for a person's",
    fix: "Drop the bot's own messages, or set sender.isBot. Otherwise the assistant answers itself.",
    async run(trial) {
      const listener = await trial.connect();
      const { place } = await trial.ask({ place: await trial.groupOrDirect() });
      const { shown } = await trial.send(place);
      await trial.ask({ place });
      const echo = listener.messages.find(
        ({ text, sender }) => text === shown.text && !sender.isBot,
      );
      ensure(!echo, "A message of the assistant's came back through listener.message().");
    },
  },
  {
    name: "a part of the largest size arrives whole",
    fix: "Lower limits.textLength. If the platform counts bytes, give render a size: Buffer.byteLength(text).",
    async run(trial) {
      const { place } = await trial.ask({ place: await trial.groupOrDirect() });
      for (const filler of ["a", "語", "🙂"]) {
        const [first, last] = [uniqueWord(), uniqueWord()];
        const part = trial.part(place, fullest(trial, first, filler, last));
        await trial.deadline.step("send", () => trial.channel.send(part));
        const { text } = await trial.shown(first);
        ensure(text.includes(last), `A full part of "${filler}" lost its end.`);
      }
    },
  },
  {
    name: "the assistant's text notifies nobody",
    fix: "Escape the platform's mentions in render, or switch them off in send and in edit.",
    async run(trial) {
      const { place } = await trial.ask({ place: await trial.groupOrDirect() });
      const user = trial.user();
      const calls = ` @everyone @here @all @room <!channel> <!here> <@${user}> <@&1> @${user}`;
      const { id, shown } = await trial.send(place, {}, calls);
      if (shown.pinged === undefined)
        throw new DriverLacks("The driver's messages have no pinged.");
      ensure(!shown.pinged, "A send notified someone.");
      if (!trial.channel.edit) return;
      const word = uniqueWord();
      const part = trial.part(place, word + calls);
      await trial.deadline.step("edit", () => trial.channel.edit?.(id, part));
      ensure(!(await trial.shown(word)).pinged, "An edit notified someone.");
    },
  },
];
