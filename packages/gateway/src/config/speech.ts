/** The `speech` section: its keys, the rules between them, and what the speech client is given. */
import type { SpeechCommand, SpeechConfig, SpeechServer } from "@forkline/media";
import type * as z from "zod/mini";
import { duration, LONGEST_TIMER_DAYS } from "./quantities.ts";
import { list, section } from "./shapes.ts";
import type { Source } from "./source.ts";
import { isSection, sectionOf } from "./tree.ts";
import { address, exact, secret, verbatim } from "./values.ts";

const server = {
  baseUrl: address("A server with OpenAI's audio routes, such as https://api.openai.com/v1."),
  model: exact("The server's model."),
  apiKey: secret("The server's key, if it needs one."),
};

export const speechSchema = section({
  transcribe: section({
    ...server,
    language: exact("The spoken language, such as de. Default: the server detects it."),
    command: list(verbatim(), "In place of a server: a program that prints the words of {file}."),
    maxDuration: duration("The longest recording. Default: 15m.", LONGEST_TIMER_DAYS),
    timeout: duration("Default: 30s plus the recording's length.", LONGEST_TIMER_DAYS),
  }),
  speak: section({
    ...server,
    voice: exact("The server's voice."),
    command: list(verbatim(), "In place of a server: a program that reads its input aloud."),
    timeout: duration("Default: 1m.", LONGEST_TIMER_DAYS),
  }),
});

const NEEDED_BY_SERVER = { transcribe: ["model"], speak: ["model", "voice"] };
const SERVER_ONLY = ["model", "apiKey", "language", "voice"];

export function checkSpeech({ tree, problems }: Source): void {
  for (const [name, needed] of Object.entries(NEEDED_BY_SERVER)) {
    const keys = sectionOf(tree.speech)[name];
    if (!isSection(keys)) continue;
    const path = ["speech", name];
    const has = (key: string): boolean => keys[key] !== undefined;
    if (has("command") === has("baseUrl")) {
      problems.add(path, "needs either a baseUrl or a command.");
    } else if (has("baseUrl")) {
      for (const key of needed.filter((one) => !has(one))) {
        problems.add(path, `needs a ${key} beside its baseUrl.`);
      }
    } else if (Array.isArray(keys.command) && !keys.command[0]) {
      problems.add([...path, "command"], "must start with a program.");
    } else {
      for (const key of SERVER_ONLY.filter(has)) {
        problems.add([...path, key], "does nothing beside a command. Remove it.");
      }
    }
  }
}

/** `checkSpeech` has passed, so each section is a whole server or a command. */
export function assembleSpeech(
  written: z.output<typeof speechSchema> | undefined,
  { resolve }: Source,
): SpeechConfig {
  const located = (keys: Partial<SpeechCommand & SpeechServer>): object => {
    if (!keys.command) return keys;
    const [program = "", ...args] = keys.command;
    const command = [program.startsWith("~") ? resolve(program) : program, ...args];
    return { ...keys, command, cwd: resolve(".") };
  };
  return Object.fromEntries(
    Object.entries(written ?? {}).map(([name, keys]) => [name, located(keys)]),
  );
}
