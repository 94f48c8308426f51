import { type Check, ensure, ensureEqual, ensureJson, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { uniqueWord } from "../trial.ts";

/** The platform's clock may be behind this machine's. */
const CLOCK_MARGIN_MS = 5000;

export const history: Check[] = [
  {
    name: "resolveReference gives a message's text, and whose it is",
    fix: "Return { messageId, text, fromSelf } for the message with that id.",
    async run(trial) {
      const channel = trial.channelWith("resolveReference");
      const asked = await trial.ask({ place: await trial.groupOrDirect() });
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
      const summarize = (messages: typeof live): string[][] =>
        messages.map((message) => [message.id, message.sender.id, message.text]);
      ensureEqual("The list of ids, senders and texts", summarize(read), summarize(live));
      for (const message of read) ensurePlace("message.place", message.place, place);
    },
  },
  {
    name: "catchUpNewChats gives a first message, and none from a known chat",
    fix: "Return what was written after query.since as listen would report it, and leave out query.knownChatIds.",
    async run(trial) {
      const channel = trial.channelWith("catchUpNewChats");
      const since = Date.now() - CLOCK_MARGIN_MS;
      const known = await trial.ask();
      const first = await trial.ask({ place: trial.direct(2), from: trial.user(2) });
      const query = {
        since,
        knownChatIds: [known.place.chatId],
        senderIds: [trial.user(1), trial.user(2)],
      };
      const all = await trial.deadline.step("catchUpNewChats", () =>
        channel.catchUpNewChats(query),
      );
      ensure(Array.isArray(all), `catchUpNewChats gave ${show(all)}.`);
      ensureJson("messages", all);
      const read = all.map(({ id, sender, text }) => [id, sender.id, text]);
      ensureEqual("The list of ids, senders and texts", read, [
        [first.id, first.sender.id, first.text],
      ]);
      ensurePlace("message.place", all[0]?.place, first.place);
    },
  },
];
