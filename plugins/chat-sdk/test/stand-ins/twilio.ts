/** Twilio's Messages API. A request's signature covers its address and its sorted fields. */
import { createHmac } from "node:crypto";
import { startStandIn } from "./stand-in.ts";

const NUMBER = "+15550009999";
const OPTIONS = { accountSid: "AC0123456789", authToken: "twilio-auth-token", phoneNumber: NUMBER };
const AUTHORIZATION = `Basic ${btoa(`${OPTIONS.accountSid}:${OPTIONS.authToken}`)}`;
const direct = (user) => ({
  chatId: `twilio:${encodeURIComponent(NUMBER)}:${encodeURIComponent(user)}`,
  chatType: "direct",
});

export async function startTwilio() {
  const media = [];
  let count = 0;
  let stalls = false;

  const standIn = await startStandIn(({ request, response, url, body, json }, post) => {
    if (request.headers.authorization !== AUTHORIZATION) return json(401, { code: 20003 });
    if (request.method === "GET") return stalls || response.end(media[url.pathname.split("/")[2]]);
    const {
      From: from,
      To: to,
      Body: text,
    } = Object.fromEntries(new URLSearchParams(String(body)));
    if (from !== NUMBER || text.length > 1600) return json(400, { code: 21617 });
    const sid = `SM${++count}`;
    const resource = { sid, from, to, body: text, direction: "outbound-api" };
    return post({ id: sid, place: direct(to), text, pinged: false }, resource);
  });

  function notify(fields, token = OPTIONS.authToken) {
    const signed =
      standIn.webhook() +
      Object.keys(fields)
        .sort()
        .map((key) => key + fields[key])
        .join("");
    return standIn.call(String(new URLSearchParams(fields)), {
      "content-type": "application/x-www-form-urlencoded",
      "x-twilio-signature": createHmac("sha1", token).update(signed).digest("base64"),
    });
  }
  async function say({ from, text, files: [file] = [] }, token?) {
    const fields = {
      MessageSid: `SM${++count}`,
      SmsStatus: "received",
      From: from,
      To: NUMBER,
      Body: text,
    };
    const attached = file && {
      NumMedia: "1",
      MediaUrl0: `${standIn.url}/media/${media.push(file.bytes) - 1}`,
      MediaContentType0: file.mediaType,
    };
    await notify({ ...fields, ...attached }, token);
    return fields.MessageSid;
  }

  return {
    ...standIn,
    settings: { adapter: "@chat-adapter/twilio", options: { ...OPTIONS, apiUrl: standIn.url } },
    user: (n) => `+1555000000${n}`,
    direct,
    say,
    forge: (utterance) => say(utterance, "another token"),
    dropsFileNames: true,
    stallDownloads() {
      stalls = true;
    },
    failLater: ({ chatId }, id) =>
      notify({
        MessageSid: id,
        MessageStatus: "undelivered",
        ErrorCode: "30003",
        From: NUMBER,
        To: decodeURIComponent(chatId.split(":")[2]),
      }),
  };
}
