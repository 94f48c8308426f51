/** Runs the built `forkline` as a child process. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { waitFor } from "./wait.ts";

export const BIN = resolve(
  process.env.FORKLINE_BIN ?? fileURLToPath(new URL("../../dist/forkline.js", import.meta.url)),
);

export interface Launch {
  /** Its working and home directory. */
  dir: string;
  env?: Record<string, string>;
  nodeOptions?: string[];
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export type LogEntry = { level: string; msg: string } & Record<string, unknown>;

/**
 * Keeps V8 from optimising the WebAssembly parser behind `fetch`, which costs a short-lived process
 * about 0.2 s of CPU. The benchmarks and the long chaos run start Node as users do.
 */
export const TEST_NODE_OPTIONS = ["--liftoff-only"];

/** The child gets none of this machine's environment, so no real token can reach it. */
export function launch(args: string[], { dir, env, nodeOptions = [] }: Launch) {
  const forTests = process.env.VITEST ? TEST_NODE_OPTIONS : [];
  return spawn(process.execPath, [...forTests, ...nodeOptions, BIN, ...args], {
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: dir, ...env },
  });
}

export async function runCommand(
  args: string[],
  options: Launch & { input?: string },
): Promise<Finished> {
  const child = launch(args, options);
  child.stdin.on("error", () => {}).end(options.input ?? "");
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (chunk: string) => {
      output[stream] += chunk;
    });
  }
  try {
    const what = `forkline ${args.join(" ")} to end`;
    const [status] = await waitFor(once(child, "close"), { what, saw: () => output });
    return { status, ...output };
  } finally {
    child.kill("SIGKILL");
  }
}

export function parseLogLine(line: string): LogEntry {
  try {
    return JSON.parse(line);
  } catch {
    return { level: "raw", msg: line };
  }
}

export interface Child {
  process: ChildProcess;
  /** Resolves with its exit status. */
  exited: Promise<number | null>;
}

export function startCommand(options: Launch, onLog: (entry: LogEntry) => void): Child {
  const child = launch(["start"], options);
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => onLog(parseLogLine(line)));
  }
  return { process: child, exited: once(child, "close").then(([status]) => status) };
}
