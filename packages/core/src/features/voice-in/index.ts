/**
 * Transcribes voice notes, audio clips and video notes. A message is classified by its typed text
 * before its files are read, so a transcript is never taken for a command or an answer to a question.
 */
import type { Attachment } from "@forkline/sdk";
import { downloadFile, refusalFor } from "../../channels/download.ts";
import type { AttachmentResult } from "../../kernel/decision.ts";
import type { EffectHandler, Feature } from "../../kernel/feature.ts";
import { checkDuration, READABLE_KINDS, UnusableFile } from "../../ports/media.ts";
import type { AccountRef } from "../../records/route.ts";
import { shorten } from "../../support/strings.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    transcribe: {
      input: { account: AccountRef; attachment: Attachment };
      result: AttachmentResult;
    };
  }
}

/** For audio that is sent as a document, with no type of its own. */
const AUDIO_ENDING = /\.(og[ag]|opus|m4a|mp3|wav|flac|aac|amr)$/i;

const isSpeech = ({ voice, mediaType = "", name }: Attachment): boolean =>
  voice === true || mediaType.startsWith("audio/") || AUDIO_ENDING.test(name);

const NOT_SET_UP = `is a recording. ${READABLE_KINDS}; to hear recordings I need speech.transcribe in the config.`;

const transcribe: EffectHandler<"transcribe"> = {
  async run(runtime, { account, attachment }) {
    const { transcriber } = runtime.speech;
    if (!transcriber) return { kind: "refused", reason: NOT_SET_UP };
    try {
      checkDuration(attachment.durationMs ?? 0, transcriber.maxDurationMs);
      const bytes = await downloadFile(runtime, account, attachment);
      const words = await transcriber.transcribe(bytes, runtime.signal);
      if (!words) throw new UnusableFile("has no words that I can hear. Try again, or type them.");
      const text = shorten(words, runtime.config().limits.messageCharacters);
      return { kind: "transcribed", text };
    } catch (error) {
      return refusalFor(
        runtime,
        error,
        (reason) => `could not be transcribed, as ${reason}. Send it again, or type the words.`,
      );
    }
  },
};

export const voiceIn: Feature = {
  name: "voice-in",
  effects: { transcribe },
  readAttachment: (ctx, account, attachment) =>
    isSpeech(attachment)
      ? ctx.need({ kind: "transcribe", input: { account, attachment }, account })
      : undefined,
};
