import type { Place } from "@forkline/sdk";
import { type Check, DriverLacks, ensure, ensureEqual, onlyIf, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";

function onlyForStyle({ plugin }: Trial, ...styles: string[]): void {
  const { style } = plugin.threading;
  onlyIf(styles.includes(style), `The plugin's threading.style is ${style}.`);
}

async function openThread(trial: Trial): Promise<Place> {
  const channel = trial.channelWith("openThread");
  const { id, place } = await trial.ask({ place: await trial.groupOrDirect() });
  const request = { place, title: "A subject", under: id };
  const threadId = await trial.deadline.step("openThread", () => channel.openThread(request));
  if (threadId === undefined)
    throw new DriverLacks("openThread gave no thread in the driver's chat.");
  ensure(typeof threadId === "string" && threadId, `openThread gave ${show(threadId)}.`);
  return { ...place, threadId };
}

export const threading: Check[] = [
  {
    name: "a part is a reply only where it has a replyToId",
    fix: "Quote part.replyToId if it is set, and nothing otherwise. The host has applied replyToMode already.",
    async run(trial) {
      onlyForStyle(trial, "quote");
      const { id, place } = await trial.ask({ place: await trial.groupOrDirect() });
      await trial.ask({ place, from: trial.driver.group ? trial.user(2) : trial.user() });
      const { shown } = await trial.send(place, { replyToId: id });
      if (shown.addressee) ensureEqual("The reply's addressee", shown.addressee, trial.user());
      else ensureEqual("The message that the reply quotes", shown.replyToId, id);
      const plain = (await trial.send(place)).shown;
      ensure(!plain.replyToId && !plain.addressee, "A part with no replyToId is a reply.");
    },
  },
  {
    name: "a part whose threadId is a message's id goes under that message",
    fix: 'With threading.style "thread" or replyThreads, send into the thread under the message part.place.threadId, and open it if need be.',
    async run(trial) {
      if (!trial.plugin.threading.replyThreads) onlyForStyle(trial, "thread");
      const { id, place } = await trial.ask({ place: await trial.groupOrDirect() });
      const thread = { ...place, threadId: String(id) };
      ensurePlace("The reply's place", (await trial.send(thread)).shown.place, thread);
    },
  },
  {
    name: "in a thread under a message, a quote is kept apart from the thread",
    fix: "With threading.replyThreads, set threadRoot for the thread and replyTo only for a real quote, and send a part with both threadId and replyToId as a quote inside the thread.",
    async run(trial) {
      onlyIf(trial.plugin.threading.replyThreads, "The plugin has no threading.replyThreads.");
      const root = await trial.ask({ place: await trial.groupOrDirect() });
      const place = { ...root.place, threadId: String(root.id) };
      const asked = await trial.ask({ place });
      ensurePlace("message.place", asked.place, place);
      ensureEqual("message.threadRoot", asked.threadRoot, root.id);
      ensureEqual("The replyTo of a message that quotes nothing", asked.replyTo, undefined);
      const quoting = await trial.send(place, { replyToId: asked.id });
      ensurePlace("The reply's place", quoting.shown.place, place);
      ensureEqual("The message that the reply quotes", quoting.shown.replyToId, asked.id);
      ensure(!(await trial.send(place)).shown.replyToId, "A part with no replyToId is a reply.");
      const reply = await trial.ask({ place, replyTo: quoting.id });
      ensureEqual("message.replyTo.messageId", reply.replyTo?.messageId, quoting.id);
    },
  },
  {
    name: "a person's reply names the message that it answers",
    fix: "Set replyTo: { messageId }, or for a thread place.threadId and threadRoot, to the id that send gave. A reply resumes a background job by it.",
    async run(trial) {
      onlyForStyle(trial, "quote", "thread");
      const { place } = await trial.ask();
      const { id } = await trial.send(place);
      const reply = await trial.ask({ place, replyTo: id });
      if (trial.plugin.threading.style === "quote") {
        return ensureEqual("message.replyTo.messageId", reply.replyTo?.messageId, id);
      }
      ensureEqual("message.place.threadId", reply.place.threadId, id);
      ensureEqual("message.threadRoot", reply.threadRoot, id);
    },
  },
  {
    name: "a reply to a deleted message arrives, or fails as target-gone",
    fix: 'Send without the quote, or throw new DeliveryError("target-gone", ...), and the host does.',
    async run(trial) {
      onlyForStyle(trial, "quote");
      const driver = trial.driverWith("remove");
      const { id, place } = await trial.ask();
      await trial.deadline.step("The driver's remove", () => driver.remove(place, id));
      const word = uniqueWord();
      const part = trial.part(place, word, { replyToId: id });
      if (await trial.failureOf("send", () => trial.channel.send(part), "target-gone")) return;
      await trial.shown(word);
    },
  },
  {
    name: "a message in a thread is answered in that thread",
    fix: "Report the thread as place.threadId, with its chat's id and type, and send to part.place.threadId.",
    async run(trial) {
      const driver = trial.driverWith("thread");
      await trial.connect();
      const chat = await trial.groupOrDirect();
      const place = await trial.deadline.step("The driver's thread", () => driver.thread(chat));
      ensurePlace("message.place", (await trial.ask({ place })).place, place);
      ensurePlace("The answer's place", (await trial.send(place)).shown.place, place);
    },
  },
  {
    name: "openThread gives a thread that both sides can write in",
    fix: "Return the id that messages in the new thread carry as place.threadId.",
    async run(trial) {
      const place = await openThread(trial);
      ensurePlace("The part's place", (await trial.send(place)).shown.place, place);
      ensurePlace("message.place", (await trial.ask({ place })).place, place);
    },
  },
  {
    name: "renameThread takes a thread that openThread made",
    fix: "Rename place.threadId, and shorten a title that the platform would refuse.",
    async run(trial) {
      const channel = trial.channelWith("renameThread");
      const place = await openThread(trial);
      const title = "A very long subject ".repeat(20);
      await trial.deadline.step("renameThread", () => channel.renameThread(place, title));
    },
  },
];
