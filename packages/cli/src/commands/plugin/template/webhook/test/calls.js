// Makes the toy chat service call a webhook with each message that a person writes.
import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

export const SECRET = "toy-secret";

/** Makes one signed call, and tells whether it was answered with success.
 * @type {(url: string, message: object, secret?: string) => Promise<boolean>} */
export async function call(url, message, secret = SECRET) {
  const [time, body] = [String(Date.now()), JSON.stringify(message)];
  const signature = createHmac("sha256", secret).update(`${time}.${body}`).digest("hex");
  const headers = { "x-time": time, "x-signature": signature };
  const response = await fetch(url, { method: "POST", headers, body }).catch(() => undefined);
  return response?.ok === true;
}

/** Passes the messages on in order, and repeats each until it is taken or `signal` aborts.
 * @type {(events: NodeJS.EventEmitter, url: () => string, signal?: AbortSignal) => void} */
export function callForMessages(events, url, signal) {
  let calls = Promise.resolve();
  events.on("message", (message) => {
    if (message.from === "bot") return;
    calls = calls.then(async () => {
      while (!signal?.aborted && !(await call(url(), message))) await sleep(200, 0, { ref: false });
    });
  });
}
