import { type Markdown, toPlainText } from "@forkline/sdk";
import { isEmoji, type Platform } from "./platform.ts";

const MEGABYTE = 1024 * 1024;

interface Payload {
  type: string;
  context?: { id?: string };
  audio?: { voice?: boolean };
  image?: { caption?: string };
  video?: { caption?: string };
  document?: { caption?: string };
  location?: { latitude: number; longitude: number; name?: string; address?: string };
}

/** A message's `raw` holds the payload, and a press's is the payload. */
type Raw = { message: Payload } & Pick<Payload, "context">;

interface Status {
  id: string;
  status: string;
  recipient_id?: string;
  recipient_user_id?: string;
  errors?: { code: number; title: string; error_data?: { details?: string } }[];
}

interface Notification {
  entry?: {
    changes?: { value?: { metadata?: { phone_number_id: string }; statuses?: Status[] } }[];
  }[];
}

const MEDIA = ["image", "video", "document", "audio", "voice", "sticker"];
const MARKS: Partial<Record<Markdown.Nodes["type"], string>> = {
  strong: "*",
  heading: "*",
  emphasis: "_",
  delete: "~",
  inlineCode: "`",
};

/** Turns marked nodes into text with WhatsApp's marks. The adapter's own writer leaves backslashes in. */
function withMarks(node: Markdown.Nodes, open: string[] = []): Markdown.Nodes {
  if (node.type === "code" || node.type === "table") {
    return { type: "text", value: `\`\`\`\n${toPlainText(node)}\n\`\`\`` };
  }
  const mark = MARKS[node.type] ?? "";
  const children = "children" in node && node.children.map((it) => withMarks(it, [...open, mark]));
  const inner = (children ? { ...node, children } : node) as Markdown.Nodes;
  if (!mark || open.includes(mark)) return inner;
  // A mark counts only next to a word, and ends with its line.
  return { type: "text", value: toPlainText(inner).replace(/\S(.*\S)?/g, `${mark}$&${mark}`) };
}

function textOf({ type, image, video, document, location }: Payload, adapterText: string): string {
  // For a file without a caption, the adapter makes up a text such as "[Image]".
  if (MEDIA.includes(type)) return (image ?? video ?? document)?.caption ?? "";
  if (!location) return adapterText;
  // The adapter leaves out the coordinates of a place that has a name.
  const { name, address, latitude, longitude } = location;
  return `[Location: ${[name, address, `${latitude}, ${longitude}`].filter(Boolean).join(" - ")}]`;
}

function reasonOf({ errors: [error] = [] }: Status): string {
  if (!error) return "WhatsApp could not deliver it.";
  return `WhatsApp error ${error.code}: ${error.error_data?.details ?? error.title}`;
}

export const whatsapp: Platform<Raw> = {
  limits: {
    textLength: 4096,
    captionLength: 1024,
    buttonCount: 3,
    buttonLabelLength: 20,
    buttonTextLength: 1024,
    fileBytes: 16 * MEGABYTE,
    imageBytes: 5 * MEGABYTE,
    fileTypes: [
      "image/jpeg",
      "image/png",
      "audio/ogg",
      "audio/mpeg",
      "video/mp4",
      "text/plain",
      "application/pdf",
      "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
      "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    ],
    requestBytes: 3 * MEGABYTE,
    // WhatsApp lets a number write to one person every six seconds, and lends a burst against that.
    pace: { direct: { burst: 40, everyMs: 6000 } },
  },
  idFormat: {
    sender: /^(\d+|[A-Z]{2}\.[\w.]+)$/,
    hint: "Write the number with its country code, in digits only, such as 15551234567.",
  },
  hasSendTimes: true,
  hasNoMentions: true,
  write: (tree) => toPlainText(withMarks(tree)),
  // One Meta app has one webhook for all of its numbers.
  isOwnThread: (threadId, { botUserId }) => threadId.startsWith(`whatsapp:${botUserId}:`),
  read({ raw: { message }, text }) {
    const { context } = message;
    return {
      text: textOf(message, text),
      replyTo: context?.id ? { messageId: context.id } : undefined,
    };
  },
  isVoice: ({ message }) => message.type === "voice" || message.audio?.voice === true,
  pressedMessageId: ({ raw }) => raw.context?.id,
  reactionName: (emoji) => (isEmoji(emoji) ? emoji : undefined),
  unreported(body, adapter) {
    const { entry = [] }: Notification = JSON.parse(body);
    const values = entry.flatMap(({ changes = [] }) => changes.flatMap(({ value }) => value ?? []));
    const failures = values.flatMap(({ metadata, statuses = [] }) =>
      statuses
        .filter(({ status }) => status === "failed")
        .map((status) => ({
          threadId: adapter.encodeThreadId({
            phoneNumberId: metadata?.phone_number_id,
            userWaId: status.recipient_id ?? status.recipient_user_id,
          }),
          messageId: status.id,
          reason: reasonOf(status),
        })),
    );
    return { failures };
  },
};
