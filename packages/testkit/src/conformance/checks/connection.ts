import { type Check, ensure, onlyIf, show } from "../check.ts";
import { uniqueWord } from "../trial.ts";

export const connecting: Check[] = [
  {
    name: "open gives a channel, and listen connects",
    fix: "Return { listen, send } from open. In listen, call listener.connected() once messages can arrive, and return only after listener.signal has aborted.",
    blocksLaterChecks: true,
    async run(trial) {
      (await trial.connect()).ensureOpen();
    },
  },
];

export const reconnecting: Check[] = [
  {
    name: "listen lasts until its signal aborts, and then resolves",
    fix: "Keep listen pending while connected. When listener.signal aborts, close the connection and return; catch the AbortError of a fetch or a timer.",
    async run(trial) {
      const listener = await trial.connect();
      await trial.ask();
      listener.ensureOpen();
      await listener.close();
      ensure(!listener.ending?.rejected, `On abort, listen threw ${show(listener.ending?.error)}`);
    },
  },
  {
    name: "listen can be called again, and the old listener hears no more",
    fix: "Make the connection inside listen, not in open, and remove its handlers when the signal aborts. Call listener.connected() before the first message.",
    async run(trial) {
      const first = await trial.connect();
      await trial.ask();
      await first.close();
      const second = await trial.connect();
      const { text } = await trial.ask();
      ensure(!first.messages.some((old) => old.text === text), "The old listener heard a message.");
      const isEarly = second.heardBeforeConnected && trial.channel.catchUp;
      ensure(!isEarly, "A message came before listener.connected(), which starts catching up.");
    },
  },
  {
    name: "a send before listen arrives, or fails as not-sent",
    fix: 'After a restart the host sends before listen has connected. Without a connection, throw new DeliveryError("not-sent", ...), and the host tries again.',
    async run(trial) {
      const word = uniqueWord();
      const part = trial.part(trial.direct(), word);
      if (await trial.failureOf("send", () => trial.channel.send(part), "not-sent")) return;
      // The clients of a `serve` channel read what they have missed from the host.
      if (trial.channel.serve) return;
      await trial.connect();
      await trial.shown(word);
    },
  },
  {
    name: "a connection with a silence limit gives signs of life",
    fix: "Call listener.alive() on every poll, event or heartbeat, or remove limits.silenceMs.",
    async run(trial) {
      onlyIf(trial.plugin.limits.silenceMs, "The plugin declares no limits.silenceMs.");
      const listener = await trial.connect();
      await trial.ask();
      await listener.until(() => listener.signsOfLife > 0, "listener.alive() was never called");
    },
  },
  {
    name: "the channel goes on after the host could not store a message",
    fix: "Await listener.message(). If it rejects, either carry on or let listen reject; the host then calls listen again.",
    async run(trial) {
      const listener = await trial.connect();
      listener.refuseNext = true;
      await trial.say(uniqueWord());
      await listener.until(() => listener.refused[0], "listener.message() was not called");
      await listener.close();
      await trial.ask();
    },
  },
  {
    name: "a message is acknowledged only once the host has stored it",
    fix: "Await listener.message(), and only then acknowledge the message or move the cursor past it.",
    async run(trial) {
      trial.driverWith("redelivers");
      const listener = await trial.connect();
      const word = uniqueWord();
      listener.refuseNext = true;
      await trial.say(word);
      const refused = await listener.until(
        () => listener.refused[0],
        "listener.message() was not called",
      );
      await listener.close();
      const next = await trial.connect();
      await next.until(
        () => [...listener.messages, ...next.messages].find(({ id }) => id === refused.id),
        "A message that the host could not store never came again under its id",
      );
    },
  },
];
