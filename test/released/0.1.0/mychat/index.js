import { DeliveryError, definePlugin, networkFailure } from "forkline/sdk";

export default definePlugin({
  id: "mychat",
  apiVersion: 1,
  settings: { url: { type: "url", description: "The chat server's address.", required: true } },
  limits: { textLength: 2000 },
  threading: { style: "quote", defaultMode: "first" },

  open({ settings }) {
    /** One attempt. The host retries, by the kind of the error.
     * @type {(path: string, body: object, signal?: AbortSignal) => Promise<any>} */
    async function call(path, body, signal) {
      const request = { method: "POST", body: JSON.stringify(body), signal };
      const response = await fetch(new URL(path, settings.url), request).catch((error) => {
        throw networkFailure(error);
      });
      if (response.ok) return response.json();
      const { status, headers } = response;
      const reason = `${path} gave ${status}`;
      const retryAfterMs = Number(headers.get("retry-after")) * 1000;
      if (status === 429) throw new DeliveryError("rate-limited", reason, { retryAfterMs });
      if (status === 404) throw new DeliveryError("target-gone", reason);
      throw new DeliveryError(status < 500 ? "forbidden" : "unknown", reason);
    }

    return {
      async listen({ signal, connected, message }) {
        await call("/hello", {}, signal);
        connected();
        while (!signal.aborted) {
          const next = await call("/next", {}, signal).catch((error) => {
            if (!signal.aborted) throw error;
          });
          if (!next) continue;
          await message({
            id: next.id,
            place: { chatId: next.chat, chatType: "direct" },
            sender: { id: next.from, name: next.from },
            text: next.text,
            replyTo: next.replyTo ? { messageId: next.replyTo } : undefined,
          });
          // The host has stored it, so a crash from here on loses nothing.
          await call("/ack", { id: next.id });
        }
      },
      async send({ place, content, replyToId }) {
        const body = { chat: place.chatId, text: content.text, replyTo: replyToId };
        return (await call("/send", body)).id;
      },
      // With edit, answers stream.
      async edit(id, { content }) {
        await call("/edit", { id, text: content.text });
      },
    };
  },
});
