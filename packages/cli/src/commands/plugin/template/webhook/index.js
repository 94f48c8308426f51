import { createHmac, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { DeliveryError, definePlugin, networkFailure, SetupError } from "forkline/sdk";

const OLDEST_REQUEST_MS = 5 * 60_000;

export default definePlugin({
  id: "mychat",
  apiVersion: 1,
  settings: {
    url: { type: "url", description: "The chat server's address.", required: true },
    secret: { type: "string", description: "Signs its calls.", required: true, secret: true },
  },
  limits: { textLength: 2000 },
  threading: { style: "quote", defaultMode: "first" },
  takesRequests: true,

  open({ settings, host }) {
    if (!host?.supports("requests")) throw new SetupError("This plugin needs a newer Forkline.");
    return {
      // There is no connection to make.
      async listen({ signal, connected }) {
        connected();
        await once(signal, "abort");
      },

      async handleRequest(request, receiver) {
        const body = Buffer.from(await request.arrayBuffer());
        const time = request.headers.get("x-time");
        const given = Buffer.from(request.headers.get("x-signature") ?? "", "hex");
        const wanted = createHmac("sha256", settings.secret).update(`${time}.${body}`).digest();
        const isSigned = given.length === wanted.length && timingSafeEqual(given, wanted);
        const isFresh = Math.abs(Date.now() - Number(time)) < OLDEST_REQUEST_MS;
        if (!isSigned || !isFresh) return new Response("Not signed, or too old", { status: 401 });

        const { id, chat, from, text, replyTo } = JSON.parse(body.toString());
        await receiver.message({
          id,
          place: { chatId: chat, chatType: "direct" },
          sender: { id: from, name: from },
          text,
          replyTo: replyTo && { messageId: replyTo },
        });
        return new Response("Stored");
      },

      // One attempt. The host retries, by the kind of the error.
      async send({ place, content, replyToId }) {
        const response = await fetch(new URL("/send", settings.url), {
          method: "POST",
          body: JSON.stringify({ chat: place.chatId, text: content.text, replyTo: replyToId }),
        }).catch((error) => Promise.reject(networkFailure(error)));
        const { ok, status, headers } = response;
        if (ok) return JSON.parse(await response.text()).id;
        const kind = status === 429 ? "rate-limited" : status < 500 ? "forbidden" : "unknown";
        throw new DeliveryError(kind, `The chat server gave ${status}`, {
          retryAfterMs: Number(headers.get("retry-after")) * 1000,
        });
      },
    };
  },
});
