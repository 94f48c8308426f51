import {
  checkDuration,
  type Recording,
  type Speech,
  TimedOut,
  type Transcriber,
  UnusableFile,
  withTimeout,
} from "@forkline/core";
import { type Convert, type ConverterOptions, createConverter } from "../convert.ts";
import { recognise } from "../recognise.ts";
import { speakWithCommand, transcribeWithCommand } from "./command.ts";
import type { SpeakConfig, SpeechConfig, TranscribeConfig } from "./config.ts";
import { speakOnServer, transcribeOnServer } from "./server.ts";

const DEFAULT_MAX_DURATION = 15 * 60_000;
/** Transcribing gets this, for loading a model, and then as long again as the recording lasts. */
const TRANSCRIBING_TIME = 30_000;
const SPEAKING_TIME = 60_000;

/** Servers tell the format from the name's ending, and know only the common ones. */
const COMMON_ENDING: Record<string, string> = { opus: "ogg", oga: "ogg", m4v: "mp4", m4b: "m4a" };

async function asRecording(
  convert: Convert,
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<Recording | undefined> {
  const format = await recognise(bytes);
  if (format?.kind !== "recording") return undefined;
  const { mediaType, extension } = format;
  const durationMs = await convert({ kind: "duration", bytes, mediaType }, signal);
  return { bytes, mediaType, extension: COMMON_ENDING[extension] ?? extension, durationMs };
}

const callWithin = <T>(
  ms: number,
  key: keyof SpeechConfig,
  signal: AbortSignal,
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> =>
  withTimeout(ms, signal, call).catch((error: unknown) => {
    if (!(error instanceof TimedOut) || signal.aborted) throw error;
    throw new Error(`no answer came within ${Math.round(ms / 1000)} s (speech.${key}.timeout)`);
  });

function transcriberFor(config: TranscribeConfig, convert: Convert): Transcriber {
  const maxDurationMs = config.maxDuration ?? DEFAULT_MAX_DURATION;
  return {
    maxDurationMs,
    async transcribe(bytes, signal) {
      const recording = await asRecording(convert, bytes, signal);
      if (!recording) throw new UnusableFile("is damaged, or is not a recording. Send it again.");
      const { durationMs = 0 } = recording;
      checkDuration(durationMs, maxDurationMs);
      const time = config.timeout ?? TRANSCRIBING_TIME + durationMs;
      const words = await callWithin(time, "transcribe", signal, (deadline) =>
        "command" in config
          ? transcribeWithCommand(config, recording, deadline)
          : transcribeOnServer(config, recording, deadline),
      );
      return words.trim();
    },
  };
}

const speakerFor =
  (config: SpeakConfig, convert: Convert): Speech["speak"] =>
  async (text, signal) => {
    const bytes = await callWithin(config.timeout ?? SPEAKING_TIME, "speak", signal, (deadline) =>
      "command" in config
        ? speakWithCommand(config, text, deadline)
        : speakOnServer(config, text, deadline),
    );
    const recording = await asRecording(convert, bytes, signal);
    if (!recording) throw new Error("what came back is not audio");
    return recording;
  };

/** `config` is asked at each use, so a changed config applies without a restart. */
export function createSpeech(config: () => SpeechConfig, options: ConverterOptions = {}): Speech {
  const convert = createConverter(options);
  return {
    get transcriber() {
      const { transcribe } = config();
      return transcribe && transcriberFor(transcribe, convert);
    },
    get speak() {
      const { speak } = config();
      return speak && speakerFor(speak, convert);
    },
  };
}
