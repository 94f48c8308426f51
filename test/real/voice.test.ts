/** Speech from espeak-ng, encoded as each app sends it, through a real Whisper model. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { APPS, World } from "../support/world.ts";
import { startWhisper } from "./whisper.ts";

const OPUS = { name: "voice-message.ogg", mediaType: "audio/ogg", codec: "-c:a libopus -b:a 32k" };
const AAC = { name: "audio_message.mp4", mediaType: "video/mp4", codec: "-c:a aac -b:a 64k" };

let whisper: Awaited<ReturnType<typeof startWhisper>>;
let world: World;
beforeAll(async () => {
  whisper = await startWhisper();
  const speech = {
    // A busy machine may need longer than the default.
    transcribe: { baseUrl: whisper.baseUrl, model: "whisper-1", timeout: "90s" },
    speak: {
      command: ["sh", "-c", "espeak-ng --stdout | ffmpeg -v error -i - -c:a libopus -f ogg -"],
    },
  };
  world = await World.open({ apps: APPS, config: { speech } });
  await world.start();
});
afterAll(async () => {
  whisper?.stop();
  await world?.close();
});

function record(words, { name, mediaType, codec }) {
  const input = execFileSync("espeak-ng", ["-v", "en-us", "-s", "140", "--stdout", words]);
  const file = join(world.dir, name);
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", "-", ...codec.split(" "), file], { input });
  return { name, mediaType, bytes: readFileSync(file), voice: { durationMs: 4000 } };
}

test.each([
  ["telegram", OPUS, "What is the weather like today"],
  ["discord", OPUS, "Remind me to call my mother tomorrow"],
  ["slack", AAC, "Remind me to call my mother tomorrow"],
] as const)("a voice note on %s reaches the assistant as its words", async (app, format, words) => {
  const sam = world.direct(app);
  const answer = await sam.ask("", /You said|I left out/, { files: [record(words, format)] });
  expect(sam.read(answer)).toMatch(new RegExp(`^You said: ${words}\\W*$`, "i"));
});

test("doctor finds the local set-up of the docs in order", async () => {
  const { stdout } = await world.cli("doctor", "--timeout", "120");
  expect(stdout).toMatch(/speech.transcribe works.*speech.speak works/s);
});
