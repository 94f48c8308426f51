/** WhatsApp's Cloud API, with its limits on text and buttons. */
import { hubSignature, startStandIn } from "./stand-in.ts";

const NUMBER = "106540352242922";
const OPTIONS = {
  phoneNumberId: NUMBER,
  accessToken: "whatsapp-access-token",
  appSecret: "whatsapp-app-secret",
  verifyToken: "whatsapp-verify-token",
};
const direct = (user) => ({ chatId: `whatsapp:${NUMBER}:${user}`, chatType: "direct" });

function breaksALimit({ text, interactive, image, document }) {
  const buttons = interactive?.action.buttons ?? [];
  return [
    text?.body.length > 4096,
    (image ?? document)?.caption?.length > 1024,
    interactive?.body.text.length > 1024,
    buttons.length > 3,
    buttons.some(({ reply }) => reply.title.length > 20 || reply.id.length > 256),
  ].some(Boolean);
}

export async function startWhatsApp() {
  const uploads = new Map();
  const reactions = [];
  let count = 0;
  const nextId = () => `wamid.${++count}`;

  const standIn = await startStandIn(async ({ request, url, body, json }, post) => {
    const refuse = (status, code, message) => json(status, { error: { code, message } });
    if (request.headers.authorization !== `Bearer ${OPTIONS.accessToken}`) {
      return refuse(401, 190, "Invalid OAuth access token");
    }
    if (request.method === "GET") return json(200, { url: `${url.origin}/file` });
    if (url.pathname.endsWith(`/${NUMBER}/media`)) {
      const headers = { "content-type": request.headers["content-type"] };
      const file = (await new Response(body, { headers }).formData()).get("file");
      const id = String(++count);
      uploads.set(id, {
        name: file.name,
        mediaType: file.type,
        bytes: Buffer.from(await file.arrayBuffer()),
      });
      return json(200, { id });
    }
    const message = JSON.parse(body);
    const { to, type, text, interactive, context, reaction } = message;
    if (breaksALimit(message)) return refuse(400, 100, "Invalid parameter");
    const id = nextId();
    if (reaction) {
      reactions.push({ place: direct(to), messageId: reaction.message_id, emoji: reaction.emoji });
      return json(200, { messages: [{ id }] });
    }
    const file = uploads.get(message[type].id);
    const replies = interactive?.action.buttons.map(({ reply }) => reply);
    const shown = {
      id,
      place: direct(to),
      text: text?.body ?? interactive?.body.text ?? message[type].caption ?? "",
      replyToId: context?.message_id,
      replies,
      buttons: replies?.map(({ title }) => title),
      files: file && [file],
      pinged: false,
    };
    return post(shown, { messages: [{ id }] });
  });

  function notify(value, { secret = OPTIONS.appSecret, number = NUMBER } = {}) {
    const change = {
      field: "messages",
      value: { metadata: { phone_number_id: number }, ...value },
    };
    const body = JSON.stringify({
      object: "whatsapp_business_account",
      entry: [{ changes: [change] }],
    });
    return standIn.call(body, hubSignature(secret, body));
  }
  async function write(from, content, how?) {
    const message = {
      id: nextId(),
      from,
      timestamp: String(Math.floor(Date.now() / 1000)),
      ...content,
    };
    await notify(
      { contacts: [{ wa_id: from, profile: { name: "Sam" } }], messages: [message] },
      how,
    );
    return message.id;
  }
  function say({ from, text, replyTo, files: [file] = [] }, how?) {
    const content = file
      ? {
          type: "document",
          document: { id: "77", filename: file.name, mime_type: file.mediaType, caption: text },
        }
      : { type: "text", text: { body: text } };
    return write(from, { ...content, context: replyTo && { id: replyTo } }, how);
  }

  return {
    ...standIn,
    settings: { adapter: "@chat-adapter/whatsapp", options: { ...OPTIONS, apiUrl: standIn.url } },
    user: (n) => `1555000000${n}`,
    direct,
    write,
    say,
    forge: (utterance) => say(utterance, { secret: "another secret" }),
    press: ({ id, replies }, label, from) =>
      write(from, {
        type: "interactive",
        context: { id },
        interactive: {
          type: "button_reply",
          button_reply: replies.find(({ title }) => title === label),
        },
      }),
    react: (_place, id, emoji, from) =>
      write(from, { type: "reaction", reaction: { message_id: id, emoji } }),
    reactions: () => reactions,
    // The Cloud API cannot look a message up, and sends a reply to a deleted one without the quote.
    remove() {},
    failLater(place, id) {
      const errors = [{ code: 131047, title: "Re-engagement message" }];
      return notify({
        statuses: [{ id, status: "failed", recipient_id: place.chatId.split(":")[2], errors }],
      });
    },
  };
}
