import { setTimeout as sleep } from "node:timers/promises";
import type { InboundMessage } from "@forkline/sdk";
import { type Check, DriverLacks, ensure, ensureEqual, onlyIf } from "../check.ts";
import { type Trial, uniqueWord } from "../trial.ts";
import type { Call, Webhook } from "../webhook.ts";

const isSuccess = (status: number): boolean => status >= 200 && status < 300;

function webhookOf({ webhook }: Trial): Webhook {
  onlyIf(webhook, "The plugin takes no requests.");
  return webhook;
}

/** Waits until the request that `act` causes has been answered. */
async function callAfter(trial: Trial, act: () => Promise<unknown>): Promise<Call> {
  const webhook = webhookOf(trial);
  const count = webhook.calls.length;
  await act();
  const call = await trial.deadline.until(
    () => webhook.calls[count],
    () => "The driver made no request to the address that setWebhook was given",
  );
  if (webhook.failure) throw webhook.failure;
  return call;
}

export const requests: Check[] = [
  {
    name: "a request is handled without listen, and its message is reported before the response",
    fix: "In handleRequest, await receiver.message() and then return a 2xx Response. Use nothing that listen sets up: it may be running on another gateway.",
    async run(trial) {
      const word = uniqueWord();
      const { status } = await callAfter(trial, () => trial.say(word));
      ensure(isSuccess(status), `A sound request was answered with ${status}.`);
      const isReported = trial.withoutListener.messages.some(({ text }) => text.includes(word));
      ensure(isReported, "The request was answered before receiver.message() was called.");
    },
  },
  {
    name: "a request with a wrong signature is refused, and reports nothing",
    fix: "Check the signature over the raw body before anything else, and return a Response with status 401.",
    async run(trial) {
      webhookOf(trial);
      const driver = trial.driverWith("forge");
      const listener = await trial.connect();
      const utterance = { place: trial.direct(), from: trial.user(), text: uniqueWord() };
      const { status } = await callAfter(trial, () =>
        trial.deadline.step("The driver's forge", () => driver.forge(utterance)),
      );
      ensure(listener.messages.length === 0, "The forged message was reported.");
      ensure(status >= 400 && status < 500, `The forged request was answered with ${status}.`);
    },
  },
  {
    name: "a repeated request reports the same message, or none",
    fix: "Take id and sentAt from the request, so that the host knows a copy. Leave sentAt out where the platform gives no time.",
    async run(trial) {
      const webhook = webhookOf(trial);
      const listener = await trial.connect();
      const { exchange } = await callAfter(trial, () => trial.ask());
      // A time that is read from the clock then differs.
      await sleep(2);
      await trial.deadline.step("The repeated request", () => webhook.answer(exchange));
      if (webhook.failure) throw webhook.failure;
      const [first, copy = first] = listener.messages;
      if (!first || !copy) throw new DriverLacks("The driver's message did not come by a request.");
      const identity = ({ id, sentAt }: InboundMessage): object => ({ id, sentAt });
      ensureEqual("The copy", identity(copy), identity(first));
    },
  },
];
