import { extname } from "node:path/posix";
import { DeliveryError, type MessageId, type OutboundFile, type OutboundPart } from "@forkline/sdk";
import {
  type APIAttachment,
  RESTJSONErrorCodes as Code,
  type RESTPostAPIChannelMessageJSONBody as MessageBody,
  MessageFlags,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { refusalOf } from "./errors.ts";
import { create } from "./outbound.ts";
import { channelOf } from "./threading.ts";

const OPUS_SAMPLES_A_SECOND = 48_000;
/** Discord demands a waveform. A true one would take decoding the sound, so this one is level. */
const WAVEFORM = Buffer.alloc(64, 128).toString("base64");

export async function sendFile(
  account: Account,
  part: OutboundPart & { file: OutboundFile },
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<MessageId> {
  const { name, mediaType, showAs } = part.file;
  const route = Routes.channelMessages(channelOf(part.place));
  const file = { name, contentType: mediaType, data: bytes };
  const upload = async (fields: MessageBody): Promise<MessageId> => {
    const message = await create(account, part, (body) =>
      account.api.upload(route, { ...body, ...fields }, file, signal),
    );
    return message.id;
  };
  const attachment = { id: 0, filename: name };
  // A voice message can have neither text nor buttons.
  const isVoice = showAs === "voice" && !part.content.text && !part.buttons?.length;
  const seconds = isVoice ? opusSeconds(bytes) : 0;
  if (seconds > 0) {
    try {
      return await upload({
        flags: MessageFlags.IsVoiceMessage,
        attachments: [{ ...attachment, duration_secs: seconds, waveform: WAVEFORM }],
      });
    } catch (error) {
      // Without Send Voice Messages the sound can still go as a file.
      if (!refusalOf(error)) throw error;
    }
  }
  return upload({ attachments: [attachment] }).catch((error: unknown) => {
    if (refusalOf(error)?.code !== Code.MissingPermissions) throw error;
    const message = "Discord refused the upload. Give the bot Attach Files in this channel.";
    throw new DeliveryError("forbidden", message, { cause: error });
  });
}

/** The last Ogg page holds the number of samples so far. Returns 0 for bytes that are not Ogg. */
function opusSeconds({ buffer, byteOffset, length }: Uint8Array): number {
  const ogg = Buffer.from(buffer, byteOffset, length);
  const lastPage = ogg.lastIndexOf("OggS\0");
  if (lastPage < 0 || lastPage + 14 > length) return 0;
  return Number(ogg.readBigInt64LE(lastPage + 6)) / OPUS_SAMPLES_A_SECOND;
}

/**
 * Whether an attachment is this file. Discord replaces or drops a name's spaces, signs and non-ASCII
 * letters, and then keeps the name as it was, without its extension, in `title`.
 */
export function isCopyOf(attachment: APIAttachment, { name, size }: OutboundFile): boolean {
  const lettersOf = (text: string): string => text.replace(/[^a-z0-9]/gi, "").toLowerCase();
  const hasName = attachment.title
    ? attachment.title + extname(name) === name
    : lettersOf(attachment.filename) === lettersOf(name);
  return hasName && attachment.size === size;
}
