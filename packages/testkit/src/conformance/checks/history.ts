import { type Check, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { uniqueWord } from "../trial.ts";

export const history: Check[] = [
  {
    name: "resolveReference gives a message's text, and whose it is",
    fix: "Return { messageId, text, fromSelf } for the message with that id.",
    async run(trial) {
      const channel = trial.channelWith("resolveReference");
      const asked = await trial.ask({ place: trial.room() });
      const sent = await trial.send(asked.place);
      for (const [id, text, fromSelf] of [
        [asked.id, asked.text, false],
        [sent.id, sent.shown.text, true],
      ] as const) {
        const found = await trial.deadline.step("resolveReference", () =>
          channel.resolveReference(asked.place, id),
        );
        ensureJson("reference", found);
        ensureEqual("reference.text", found?.text, text);
        ensureEqual("reference.fromSelf", found?.fromSelf ?? false, fromSelf);
      }
    },
  },
  {
    name: "resolveReference gives nothing for a deleted message",
    fix: "Return undefined where the platform no longer has the message.",
    async run(trial) {
      const channel = trial.channelWith("resolveReference");
      const driver = trial.driverWith("remove");
      const { id, place } = await trial.ask();
      await trial.deadline.step("The driver's remove", () => driver.remove(place, id));
      const found = await trial.deadline.step("resolveReference", () =>
        channel.resolveReference(place, id),
      );
      ensureEqual("The reference's text", found?.text, undefined);
    },
  },
  {
    name: "findSent finds a part that arrived, and no other",
    fix: "Store part.key with the message, and look for the key.",
    async run(trial) {
      const channel = trial.channelWith("findSent");
      const since = Date.now();
      const { id, part } = await trial.send((await trial.ask()).place);
      const unsent = trial.part(part.place, uniqueWord());
      const find = (sought: typeof part): Promise<unknown> =>
        trial.deadline.step("findSent", () => channel.findSent(sought, since));
      ensureEqual("The result for a part that arrived", await find(part), id);
      ensureEqual("The result for a part that was never sent", await find(unsent), undefined);
    },
  },
  {
    name: "catchUp gives what people wrote after a message, oldest first",
    fix: "Return the messages after that id as listen would report them, without that one and without the assistant's own.",
    async run(trial) {
      const channel = trial.channelWith("catchUp");
      const { id, place } = await trial.ask();
      await trial.send(place);
      const live = [await trial.ask(), await trial.ask()];
      const all = await trial.deadline.step("catchUp", () => channel.catchUp(place, id));
      ensure(Array.isArray(all), `catchUp gave ${show(all)}.`);
      ensureJson("messages", all);
      const read = all.filter(({ sender }) => !sender.isBot);
      const gist = (messages: typeof live): string[][] =>
        messages.map((message) => [message.id, message.sender.id, message.text]);
      ensureEqual("The list of ids, senders and texts", gist(read), gist(live));
      for (const message of read) ensurePlace("message.place", message.place, place);
    },
  },
];
