/** llama.cpp's own server with SmolLM2-135M-Instruct. Downloads are kept under node_modules/.cache. */
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, vi } from "vitest";
import { freePort } from "../support/free-port.ts";
import { filesOfModel, installFromConda } from "./downloads.ts";
import { toGguf } from "./llama-model.ts";

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/llama", import.meta.url));
const PROGRAMS = join(CACHE, "program/bin");
const MODEL = join(CACHE, "smollm2-135m-q8.gguf");

/** A small window fills quickly. Without sampling, each run gives much the same words. */
export const WINDOW = 1024;
const FLAGS = `--ctx-size ${WINDOW} --parallel 1 --threads 1 --temp 0 --repeat-penalty 1.1 --alias smol --no-warmup`;

async function downloadModel() {
  const [whole, part] = [`${MODEL}.whole`, `${MODEL}.part`];
  writeFileSync(whole, await toGguf(filesOfModel("HuggingFaceTB/SmolLM2-135M-Instruct")));
  execFileSync(join(PROGRAMS, "llama-quantize"), [whole, part, "Q8_0"], { stdio: "ignore" });
  rmSync(whole);
  renameSync(part, MODEL);
}

export async function startLlama() {
  mkdirSync(CACHE, { recursive: true });
  const program = join(PROGRAMS, "llama-server");
  if (!existsSync(program)) installFromConda(join(CACHE, "program"), "llama.cpp=9222=cpu*");
  if (!existsSync(MODEL)) await downloadModel();
  const port = await freePort();
  const args = `--host 127.0.0.1 --port ${port} ${FLAGS}`.split(" ");
  const env = { ...process.env, MKL_NUM_THREADS: "1" };
  const child = spawn(program, ["--model", MODEL, ...args], { stdio: "ignore", env });
  const url = `http://127.0.0.1:${port}`;
  const isReady = async () => expect((await fetch(`${url}/health`)).ok).toBe(true);
  await vi.waitFor(isReady, { timeout: 60_000, interval: 100 });
  return {
    url,
    /** The state of the server's one slot. */
    slot: async () => (await (await fetch(`${url}/slots`)).json())[0],
    stop: () => child.kill("SIGKILL"),
  };
}
