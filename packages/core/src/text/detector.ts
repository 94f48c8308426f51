/**
 * Runs jschardet in a thread that ends when it is not in use. Its tables take about 50 MB, which a
 * gateway would otherwise hold for good after reading its config.
 */
import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

const IDLE_MS = 1000;

const THREAD = `
  const { parentPort, workerData } = require("node:worker_threads");
  const { chardet } = require(workerData);
  parentPort.on("message", ({ bytes, options }) =>
    parentPort.postMessage(chardet.detect(bytes, options).encoding));`;

let thread: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
/** The latest detection. The thread is given one file at a time. */
let latest: Promise<unknown> = Promise.resolve();

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}

async function detect(bytes: Uint8Array, includeEncodings: string[]): Promise<string | null> {
  clearTimeout(idleTimer);
  const workerData = createRequire(import.meta.url).resolve("jschardet");
  thread ??= new Worker(THREAD, { eval: true, execArgv: [], workerData });
  thread.ref();
  thread.postMessage({ bytes, options: { includeEncodings, maxBytes: bytes.length + 1 } });
  try {
    const [encoding] = await once(thread, "message");
    thread.unref();
    idleTimer = setTimeout(endThread, IDLE_MS).unref();
    return encoding;
  } catch (error) {
    endThread();
    throw error;
  }
}

/** Returns the one of `encodings` that the bytes are in, or null if they do not look like text. */
export function detectEncoding(bytes: Uint8Array, encodings: string[]): Promise<string | null> {
  const detection = latest.then(() => detect(bytes, encodings));
  latest = detection.catch(() => {});
  return detection;
}
