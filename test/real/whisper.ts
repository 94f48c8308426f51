/** whisper.cpp's own server with openai/whisper-tiny. Downloads are kept under node_modules/.cache. */
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { freePort } from "../support/free-port.ts";
import { filesOfModel, installFromConda, lacks } from "./downloads.ts";
import { toGgml } from "./whisper-model.ts";

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/whisper", import.meta.url));
const SERVER = join(CACHE, "program/bin/whisper-server");
const MODEL = join(CACHE, "whisper-tiny.bin");

/** conda-forge's build uses no AVX. A window of 8 seconds, not 30, makes it many times faster. */
const QUICK = "--threads 1 --audio-ctx 384 --no-flash-attn --no-fallback --best-of 1 --language en";

function installPrograms() {
  const missing = ["espeak-ng", "ffmpeg"].filter(lacks);
  if (missing.length > 0) {
    const apt = `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends ${missing.join(" ")}`;
    const [program, ...args] = [...(process.getuid?.() ? ["sudo", "-n"] : []), "sh", "-c", apt];
    execFileSync(program, args, { stdio: "pipe", maxBuffer: 2 ** 30 });
  }
  if (!existsSync(SERVER)) installFromConda(join(CACHE, "program"), "whisper.cpp=1.8");
}

async function downloadModel() {
  if (existsSync(MODEL)) return;
  const model = await toGgml(filesOfModel("openai/whisper-tiny"));
  writeFileSync(`${MODEL}.part`, model);
  renameSync(`${MODEL}.part`, MODEL);
}

/** Starts the server on the route that docs/files.md gives it. */
export async function startWhisper() {
  mkdirSync(CACHE, { recursive: true });
  installPrograms();
  await downloadModel();
  const port = await freePort();
  const args = `--port ${port} ${QUICK} --convert --inference-path /v1/audio/transcriptions`;
  const child = spawn(SERVER, ["--model", MODEL, ...args.split(" ")], {
    cwd: CACHE,
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(url), { timeout: 60_000, interval: 100 });
  return { baseUrl: `${url}/v1`, stop: () => child.kill("SIGKILL") };
}
