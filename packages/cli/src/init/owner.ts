/** Learns who the owner is in one app. A stranger may write first, so the person confirms it. */
import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import * as clack from "@clack/prompts";
import type { Account } from "@forkline/core";
import { reasonOf, type Sender } from "@forkline/sdk";
import { wrap } from "../wrap.ts";
import { isSenderId } from "./flags.ts";
import { safeLine, titleOf } from "./messages.ts";
import type { App } from "./plan.ts";
import { answer, busy, Cancelled, choose, confirm } from "./screen.ts";
import { nameOf, type SetupInbox } from "./setup-inbox.ts";
import { loadPlan, onlyAccount } from "./trial.ts";

const CLOSE_MS = 3000;

/** Returns the owner's identity, or undefined if the person will pair later. */
export async function askOwner(
  app: App,
  inbox: SetupInbox,
  seconds: number,
): Promise<string | undefined> {
  const title = titleOf(app.plugin.id);
  const config = await loadPlan({ apps: [app] });
  inbox.redactor.add(config.secrets);
  for (;;) {
    const way = await choose(`The bot answers only people it knows. Who are you on ${title}?`, {
      listen: "I will send it a direct message now",
      type: "I will type my user id",
      skip: "Skip this; I will get in with a pairing code",
    });
    if (way === "skip") return undefined;
    try {
      const id = await (way === "type"
        ? typeId(title)
        : listenForOwner(onlyAccount(config), inbox, seconds));
      if (id) return `${app.plugin.id}:${id}`;
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      const reason = inbox.redactor.redact(reasonOf(error));
      clack.log.error(wrap(`Could not listen on ${title}: ${safeLine(reason)}`));
    }
  }
}

async function typeId(title: string): Promise<string> {
  const validate = (typed = ""): string | undefined =>
    !typed.trim() || isSenderId(typed.trim()) ? undefined : "An id has no spaces, and is no @name.";
  const message = `Your user id on ${title} (leave it empty to go back)`;
  return (await answer(clack.text({ message, validate }))).trim();
}

/** A direct message, an invitation, which has no text, or `undefined` once the connection is up. */
type Heard = { sender: Sender; text?: string } | undefined;

async function listenForOwner(
  account: Required<Account>,
  inbox: SetupInbox,
  seconds: number,
): Promise<string | undefined> {
  const events = new EventEmitter();
  const heard: AsyncIterator<Heard[]> = on(events, "heard", { close: ["over"] });
  const connection = new AbortController();
  let failure: unknown;
  const listening = listen(account, inbox, events, connection.signal)
    .catch((error: unknown) => {
      failure = error;
    })
    .finally(() => events.emit("over"));
  const giveUp = (): void => connection.abort();
  const timer = setTimeout(giveUp, seconds * 1000);
  // A plugin that is slow to close must not hold the person up.
  connection.signal.addEventListener("abort", () => events.emit("over"));

  const others = new Set<string>();
  let doing = "Connecting…";
  try {
    for (;;) {
      const next = await busy(`${doing} Enter stops.`, heard.next(), giveUp);
      if (next.done) break;
      const [message] = next.value;
      doing = `Send the bot a direct message on ${titleOf(account.channel)} now. Waiting…`;
      if (!message || others.has(message.sender.id)) continue;
      const { sender, text } = message;
      const did = text === undefined ? "invited the bot" : `wrote "${inbox.excerpt(text)}"`;
      const question = `${nameOf(account.channel, sender)} ${did}. Is that you?`;
      if (await confirm(question, false)) return sender.id;
      others.add(sender.id);
    }
    if (failure) throw failure;
    clack.log.warn("No message from you has arrived.");
    return undefined;
  } finally {
    clearTimeout(timer);
    giveUp();
    await Promise.race([listening, sleep(CLOSE_MS)]);
  }
}

async function listen(
  account: Required<Account>,
  inbox: SetupInbox,
  events: EventEmitter,
  signal: AbortSignal,
): Promise<void> {
  const channel = await account.open();
  await channel.listen({
    signal,
    connected: () => void events.emit("heard", undefined),
    alive() {},
    press: async (press) => inbox.add(account, { kind: "press", press }),
    // The gateway joins once it runs, and then answers what was written since the invitation.
    async mayJoin({ sender }) {
      events.emit("heard", { sender });
      return false;
    },
    async message(message) {
      inbox.add(account, { kind: "message", message });
      if (message.place.chatType === "direct" && !message.sender.isBot) {
        events.emit("heard", message);
      }
    },
  });
}
