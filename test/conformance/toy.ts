/**
 * A platform in memory with quotes and threads, tight limits and late failures, and two plugins for
 * it: one that is called by HTTP, and one that polls from a stored cursor. `flaw` breaks one rule.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { DeliveryError, SetupError } from "@forkline/sdk";

const LIMITS = {
  textLength: 500,
  buttonCount: 3,
  buttonLabelLength: 20,
  buttonTextLength: 100,
  imageBytes: 1000,
  fileTypes: ["application/pdf", "image/png"],
};
export const SIGNATURE = { "x-signature": "sound" };

export function startToy() {
  const events = [];
  const sent = [];
  let webhook: string | undefined;
  const post = (event, headers = SIGNATURE) =>
    fetch(webhook, { method: "POST", headers, body: JSON.stringify(event) });
  async function report(event) {
    events.push(event);
    if (webhook) await post(event);
  }
  const messageOf = ({ place, from, text, replyTo, mention }) => ({
    id: `in${events.length}`,
    place,
    sender: { id: from, name: from },
    text,
    mentioned: mention,
    threadRoot: place.threadId,
    replyTo: replyTo && { messageId: replyTo },
  });

  function accept({ place, content, replyToId, buttons, file }, bytes?) {
    const isTooLarge = file?.mediaType === "image/png" && bytes.length > LIMITS.imageBytes;
    if (isTooLarge || (file && !LIMITS.fileTypes.includes(file.mediaType))) {
      throw new DeliveryError("forbidden", "The file was refused");
    }
    const text = content.text.slice(0, buttons ? LIMITS.buttonTextLength : LIMITS.textLength);
    const labels = buttons
      ?.slice(0, LIMITS.buttonCount)
      .map(({ label }) => label.slice(0, LIMITS.buttonLabelLength));
    const id = `out${sent.length}`;
    sent.push({ id, place, text, replyToId, buttons: labels, files: file && [{ ...file, bytes }] });
    return id;
  }

  return {
    settings: { platform: { events, accept } },
    get redelivers() {
      return !webhook;
    },
    post,
    messages: () => sent,
    setWebhook(url) {
      webhook = url;
    },
    async say(utterance) {
      const message = messageOf(utterance);
      await report({ message });
      return message.id;
    },
    forge: (utterance) => post({ message: messageOf(utterance) }, { "x-signature": "wrong" }),
    failLater: (place, messageId) =>
      report({ failed: { place, messageId, reason: "The phone is switched off." } }),
  };
}

const passOn = ({ message, failed }, host) =>
  message ? host.message(message) : host.failed(failed);

export function toyPlugin(kind: "webhook" | "polling", flaw?: string, limits = {}) {
  return {
    id: "toy",
    apiVersion: 1,
    settings: { platform: { type: "section", description: "The platform itself." } },
    limits: { ...LIMITS, ...limits },
    threading: { style: "quote", replyThreads: true },
    buttons: true,
    takesRequests: kind === "webhook",
    open({ settings: { platform }, storage }) {
      if (!storage && flaw !== "needs storage") throw new SetupError("Update Forkline.");
      let isListening = false;
      return {
        async listen(listener) {
          // With this flaw, each new connection starts after the newest event.
          let cursor = (await storage.get("cursor")) ?? 0;
          if (flaw === "ignores its cursor") cursor = platform.events.length;
          listener.connected();
          isListening = true;
          while (!listener.signal.aborted) {
            const event = kind === "polling" && platform.events[cursor];
            if (event) await passOn(event, listener).then(() => storage.set("cursor", ++cursor));
            else await sleep(2);
          }
        },
        async handleRequest(request, receiver) {
          const isSigned = request.headers.get("x-signature") === SIGNATURE["x-signature"];
          if (!isSigned && flaw !== "checks no signature") return new Response("", { status: 401 });
          if (flaw === "needs listen" && !isListening) return new Response("", { status: 503 });
          const event = await request.json();
          if (flaw === "reads the clock") event.message.sentAt = Date.now();
          if (flaw === "quotes the root") event.message.replyTo = { messageId: "in0" };
          if (flaw === "names no message" && event.failed) event.failed.messageId = "";
          if (flaw === "answers first") setTimeout(passOn, 60_000, event, receiver).unref();
          else if (flaw === "does not wait") passOn(event, receiver);
          else await passOn(event, receiver);
          return new Response("ok");
        },
        send: async (part) => platform.accept(part),
        sendFile: async (part, bytes) => platform.accept(part, bytes),
      };
    },
  };
}
