/** A program that transcribes or speaks. No shell runs it, and nobody's words or file name are among its arguments. */
import { spawn } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { decodeText, type FileData, oneLine } from "@forkline/core";
import type { SpeechCommand } from "./config.ts";

const FILE = "{file}";
const MOST_OUTPUT = 25 * 1024 * 1024;
const KEPT_ERROR_OUTPUT = 2000;

const namesFile = ({ command }: SpeechCommand): boolean =>
  command.some((arg) => arg.includes(FILE));

/** Resolves with what the program printed. */
function run(
  { command, cwd }: SpeechCommand,
  file: string,
  input: Uint8Array | string,
  signal: AbortSignal,
): Promise<Buffer> {
  signal.throwIfAborted();
  const [program = "", ...args] = command.map((arg) => arg.replaceAll(FILE, () => file));
  const name = basename(program);
  // The program leads a process group, so that a script's own children end with it.
  const hasGroup = process.platform !== "win32";
  const child = spawn(program, args, { cwd, detached: hasGroup });
  return new Promise((resolve, reject) => {
    const stop = (reason: unknown): void => {
      reject(reason);
      try {
        if (child.pid) process.kill(hasGroup ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // The program has ended already.
      }
    };
    const onAbort = (): void => stop(signal.reason);
    signal.addEventListener("abort", onAbort, { once: true });

    const output: Buffer[] = [];
    let size = 0;
    let errors = "";
    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MOST_OUTPUT) stop(new Error(`${name} printed more than 25 MB`));
      else output.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-KEPT_ERROR_OUTPUT);
    });
    // A program may end without reading its input.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      reject(new Error(`${name} could not be started (${code})`)),
    );
    child.on("close", (code, endedBy) => {
      signal.removeEventListener("abort", onAbort);
      if (code === 0) return resolve(Buffer.concat(output));
      const lastLine = oneLine(errors.trim().split("\n").at(-1) ?? "", 200);
      const ending = endedBy ?? `code ${code}`;
      reject(new Error(`${name} ended with ${ending}${lastLine && ` (${lastLine})`}`));
    });
  });
}

/** The file's folder is open to its owner only, and is removed afterwards. */
async function withTempFile<T>(name: string, use: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "forkline-speech-"));
  try {
    return await use(join(folder, name));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The recording is at `{file}` or, if no argument names that, on standard input. */
export async function transcribeWithCommand(
  config: SpeechCommand,
  { bytes, extension }: FileData,
  signal: AbortSignal,
): Promise<string> {
  const printed = namesFile(config)
    ? await withTempFile(`audio.${extension}`, async (file) => {
        await writeFile(file, bytes);
        return run(config, file, "", signal);
      })
    : await run(config, "", bytes, signal);
  const text = await decodeText(printed);
  if (text === undefined) throw new Error("the command printed something other than text");
  return text;
}

/** The text is on standard input. The program writes audio to `{file}`, or else prints it. */
export function speakWithCommand(
  config: SpeechCommand,
  text: string,
  signal: AbortSignal,
): Promise<Uint8Array> {
  if (!namesFile(config)) return run(config, "", text, signal);
  return withTempFile("speech.ogg", async (file) => {
    await writeFile(file, "");
    await run(config, file, text, signal);
    return readFile(file);
  });
}
