/** Tries the speech set-up as the gateway would use it, with one word and one second of sound. */
import type { Finding } from "@forkline/core";
import type { SpeechConfig } from "./config.ts";
import { createSpeech } from "./speech.ts";

const SAMPLE_RATE = 16_000;

/** One second of silence, as a WAV file with one channel of 16-bit samples. */
function silence(): Buffer {
  const dataBytes = SAMPLE_RATE * 2;
  const wav = Buffer.alloc(44 + dataBytes);
  wav.write("RIFF....WAVEfmt ");
  const fields = [16, 0x1_0001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x10_0002];
  for (const [index, value] of fields.entries()) wav.writeUInt32LE(value, 16 + 4 * index);
  wav.write("data", 36);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(dataBytes, 40);
  return wav;
}

async function findingFor(
  config: SpeechConfig,
  name: keyof SpeechConfig,
  attempt: Promise<unknown> | undefined,
): Promise<Finding[]> {
  const section = config[name];
  if (!section) return [];
  const key = `speech.${name}`;
  try {
    await attempt;
    return [{ status: "ok", message: `${key} works.` }];
  } catch (error) {
    const fix =
      "command" in section
        ? `Run ${key}.command by hand to see what it reports.`
        : `Check that the server runs, and the baseUrl, model and apiKey of ${key}.`;
    return [{ status: "problem", message: `${key} failed: ${(error as Error).message}.`, fix }];
  }
}

export async function diagnoseSpeech(config: SpeechConfig): Promise<Finding[]> {
  const { transcriber, speak } = createSpeech(() => config);
  // A command that hangs must not outlive the check's process.
  const ending = new AbortController();
  const abort = (): void => ending.abort();
  process.once("exit", abort);
  const findings = await Promise.all([
    findingFor(config, "transcribe", transcriber?.transcribe(silence(), ending.signal)),
    findingFor(config, "speak", speak?.("Hello.", ending.signal)),
  ]);
  process.off("exit", abort);
  return findings.flat();
}
