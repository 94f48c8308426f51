/** Asks where voice notes are to be transcribed. */
import * as clack from "@clack/prompts";
import type { Variables } from "@forkline/gateway";
import { settle } from "./credentials.ts";
import type { Options } from "./flags.ts";
import { OPENAI_SPEECH, type Plan, SPEECH_KEY_VARIABLE } from "./plan.ts";
import { answer, askText, choose } from "./screen.ts";
import { checkSpeech } from "./trial.ts";

type Transcribe = NonNullable<Plan["transcribe"]>;

async function askServer(known: Variables): Promise<Transcribe> {
  const where = await choose("Who transcribes voice notes?", {
    openai: "OpenAI",
    other: "Another server with OpenAI's audio routes, such as a Whisper server of your own",
  });
  const server =
    where === "openai"
      ? OPENAI_SPEECH
      : {
          baseUrl: await askText("The speech server's address", "http://127.0.0.1:8000/v1"),
          model: await askText("The speech server's model", "whisper-1"),
        };
  const usual = known.get(SPEECH_KEY_VARIABLE)?.trim();
  const ifEmpty = usual ? `to use ${SPEECH_KEY_VARIABLE}` : "if the server needs none";
  const message = `The speech server's API key (leave it empty ${ifEmpty})`;
  return { ...server, apiKey: (await answer(clack.password({ message })))?.trim() || usual };
}

/** Returns undefined if the person gives up on voice notes. */
export async function askSpeech(known: Variables, options: Options): Promise<Plan["transcribe"]> {
  const labels = { retype: "Enter it again", drop: "Leave voice notes out" };
  for (;;) {
    const transcribe = await askServer(known);
    const verdict = await settle(() => checkSpeech(transcribe, options), labels);
    if (verdict !== "retype") return verdict === "keep" ? transcribe : undefined;
  }
}
