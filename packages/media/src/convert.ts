/**
 * Runs each job in a process of its own. A parser that hangs or crashes there harms nothing else,
 * its memory can be capped, and all of that memory is given back when the job ends.
 */
import { fork } from "node:child_process";
import { FairLimiter, UnusableFile } from "@forkline/core";
import {
  type Job,
  type JobKind,
  type JobReply,
  type JobResults,
  TOO_LARGE_TO_CONVERT,
} from "./converter/jobs.ts";
import {
  CONVERSION_TIME,
  CONVERSIONS_AT_ONCE,
  DOCUMENT_MEMORY,
  HEAP_MEMORY,
  IMAGE_MEMORY,
  PAGE_MEMORY,
} from "./limits.ts";

export interface ConverterOptions {
  /** The built converter. Default: where the build puts it, beside this module's chunk. */
  converterFile?: URL | string;
  conversionTime?: number;
}

export type Convert = <Kind extends JobKind>(
  job: Job<Kind>,
  signal: AbortSignal,
) => Promise<JobResults[Kind]>;

const WASM_PAGE = 64 * 1024;

const nodeFlags = (kind: JobKind): string[] => [
  `--max-old-space-size=${(kind === "page" ? PAGE_MEMORY : HEAP_MEMORY) / 2 ** 20}`,
  // The optimising compiler would take 70 MB more for the document library, and gain no time.
  ...(kind === "document" || kind === "pdf" ? ["--liftoff-only"] : []),
  `--wasm-max-mem-pages=${(kind === "image" ? IMAGE_MEMORY : DOCUMENT_MEMORY) / WASM_PAGE}`,
];

function runInProcess<Kind extends JobKind>(
  options: ConverterOptions,
  job: Job<Kind>,
  signal: AbortSignal,
): Promise<JobResults[Kind]> {
  const { converterFile = new URL("converter.js", import.meta.url) } = options;
  const { conversionTime = CONVERSION_TIME } = options;
  const child = fork(converterFile, {
    execArgv: nodeFlags(job.kind),
    // The parsers read files from outside, so their process gets none of the gateway's secrets.
    env: { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal,
    timeout: conversionTime,
    killSignal: "SIGKILL",
  });
  return new Promise<JobResults[Kind]>((resolve, reject) => {
    child.once("message", (reply: JobReply<Kind>) => {
      if ("result" in reply) resolve(reply.result);
      else reject("refusal" in reply ? new UnusableFile(reply.refusal) : new Error(reply.failure));
    });
    child.on("error", reject);
    child.once("exit", (code) => {
      const tookTooLong = `took over ${conversionTime / 1000} seconds to convert. Send a part of it.`;
      if (code) reject(new Error(`The converter ended with code ${code}`));
      else reject(new UnusableFile(child.killed ? tookTooLong : TOO_LARGE_TO_CONVERT));
    });
    // A failed send means that the process has ended, which the exit handler reports.
    child.send(job, () => {});
  }).finally(() => child.kill("SIGKILL"));
}

const limiter = new FairLimiter(() => CONVERSIONS_AT_ONCE);

/** The kinds take turns, so that a voice note does not wait behind a row of slow documents. */
export const createConverter =
  (options: ConverterOptions): Convert =>
  (job, signal) =>
    limiter.run(job.kind, signal, () => runInProcess(options, job, signal));
