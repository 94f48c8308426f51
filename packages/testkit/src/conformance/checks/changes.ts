/** People's edits and deletions of their own messages. */
import type { InboundMessage, MessageEdit } from "@forkline/sdk";
import { type Check, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";

const DAY = 86_400_000;

/** A person changes a message to a new word, and the plugin reports it. */
async function editToNewWord(
  trial: Trial,
  { place, id }: InboundMessage,
  options?: { mention: boolean },
): Promise<MessageEdit> {
  const driver = trial.platformWith("edit");
  const listener = await trial.connect();
  const word = uniqueWord();
  await trial.deadline.step("The driver's edit", () => driver.edit(place, id, word, options));
  const edit = await listener.until(
    () => listener.edits.find(({ message }) => String(message?.text).includes(word)),
    "A person edited, and listener.edited() was not called with the new text",
  );
  ensureEqual("edit.message.text", edit.message.text, word);
  return edit;
}

export const changes: Check[] = [
  {
    name: "a person's edit arrives with the message's id and its new text",
    fix: "Call listener.edited?.({ message, editedAt }). The message keeps its id, sender and sentAt, and editedAt is in milliseconds.",
    async run(trial) {
      trial.platformWith("edit");
      const original = await trial.ask();
      const edit = await editToNewWord(trial, original);
      const { message, editedAt } = edit;
      ensureJson("edit", edit);
      ensureEqual("edit.message.id", message.id, original.id);
      ensurePlace("edit.message.place", message.place, original.place);
      ensureEqual("edit.message.sender.id", message.sender?.id, original.sender.id);
      ensureEqual("edit.message.sentAt", message.sentAt, original.sentAt);
      const isRecent = Math.abs(Date.now() - editedAt) < DAY;
      ensure(isRecent, `edit.editedAt is ${show(editedAt)}, which is more than a day from now.`);
    },
  },
  {
    name: "an edit that adds a mention is reported as mentioned",
    fix: "Read an edited message as you read a new one. The host answers a message that now addresses it.",
    async run(trial) {
      trial.platformWith("edit");
      const place = await trial.group();
      const { message } = await editToNewWord(trial, await trial.ask({ place }), { mention: true });
      ensureEqual("edit.message.mentioned", message.mentioned, true);
    },
  },
  {
    name: "streaming edits are not reported as a person's",
    fix: "Drop the edit events whose author is the assistant.",
    async run(trial) {
      const channel = trial.channelWith("edit");
      trial.platformWith("edit");
      const listener = await trial.connect();
      const original = await trial.ask();
      const { id, part } = await trial.send(original.place, { preview: true }, "\n\nMore");
      const final = trial.part(part.place, uniqueWord(), { key: part.key });
      await trial.deadline.step("edit", () => channel.edit(id, final));
      // Events keep their order, so an echo of the assistant's edit would come before this one.
      await editToNewWord(trial, original);
      const isEchoed = listener.edits.some(({ message }) => message.id === id);
      ensure(!isEchoed, "The assistant's own edit came back through listener.edited().");
    },
  },
  {
    name: "a deletion arrives with its message's id and place",
    fix: "Call listener.deleted?.({ place, messageId }).",
    async run(trial) {
      const driver = trial.platformWith("delete");
      const listener = await trial.connect();
      const { id, place } = await trial.ask();
      await trial.deadline.step("The driver's delete", () => driver.delete(place, id));
      const deletion = await listener.until(
        () => listener.deletions[0],
        "listener.deleted() was not called",
      );
      ensureJson("deletion", deletion);
      ensureEqual("deletion.messageId", deletion.messageId, id);
      ensurePlace("deletion.place", deletion.place, place);
    },
  },
  {
    name: "a host that takes no edits, deletions or reactions still gets messages",
    fix: "Older hosts lack these methods, so write listener.edited?.(), listener.deleted?.() and listener.reacted?.().",
    async run(trial) {
      const { driver } = trial;
      if (!driver.delete && !driver.react) trial.platformWith("edit");
      const listener = await trial.connect("older");
      const { id, place } = await trial.ask();
      await trial.deadline.step("The driver's edit, react or delete", async () => {
        await driver.edit?.(place, id, uniqueWord());
        await driver.react?.(place, id, "👍", trial.user());
        await driver.delete?.(place, id);
      });
      const word = uniqueWord();
      await trial.say(word);
      await trial.heard(word);
      listener.ensureOpen();
    },
  },
];
