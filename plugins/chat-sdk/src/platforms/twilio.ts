import { toPlainText } from "@forkline/sdk";
import { onePerSecond, type Platform } from "./platform.ts";

const FAILED = ["failed", "undelivered"];
const MOST_FILES = 10;

export const twilio: Platform = {
  limits: { textLength: 1600, pace: { account: onePerSecond(10) } },
  idFormat: {
    sender: /^(\w+:)?\+\d+$/,
    hint: "Write the number with + and its country code, and no spaces, such as +15551234567.",
  },
  needs: { accountSid: "TWILIO_ACCOUNT_SID", authToken: "TWILIO_AUTH_TOKEN" },
  hasNoMentions: true,
  write: (tree) => toPlainText(tree),
  unreported(body, adapter) {
    const form = Object.fromEntries(new URLSearchParams(body));
    const { MessageSid: messageId = "", MessageStatus: status = "", From: from, To: to } = form;
    if (FAILED.includes(status)) {
      const reason = `Twilio reports it as ${status} (error ${form.ErrorCode ?? "unknown"}).`;
      // A chat that a job began through a messaging service is known by that service.
      const senders = [from, form.MessagingServiceSid].filter(Boolean);
      const threadIds = senders.map((sender) => adapter.encodeThreadId({ sender, recipient: to }));
      return { failures: threadIds.map((threadId) => ({ threadId, messageId, reason })) };
    }
    // The adapter takes a picture that comes without text for a status report.
    const media = Array.from({ length: MOST_FILES }, (_, index) => ({
      url: form[`MediaUrl${index}`],
      contentType: form[`MediaContentType${index}`],
    })).filter(({ url }) => url);
    if (form.SmsStatus !== "received" || form.Body || media.length === 0) return {};
    const payload = { kind: "text", messageSid: messageId, from, to, body: "", media };
    return { messages: [adapter.parseMessage(payload)] };
  },
};
