import { expect, onTestFinished } from "vitest";
import { startOpenAi } from "../../packages/models/test/openai-emulator.ts";
import { scene } from "../forks/support.ts";

export const BUSY = { status: 529, retryAfter: 0 };
export const NOTICE = "the fallback model local/qwen3";

/** A Chat Completions server for one test. It may refuse no request. */
export async function startLocal(options = {}) {
  const local = await startOpenAi(options);
  onTestFinished(async () => {
    await local.close();
    expect(local.refused).toEqual([]);
    expect(local.requests.filter(({ wasCut }) => wasCut)).toEqual([]);
  });
  return local;
}

/** A gateway in this process, with Claude and the provider `local`, which is its fallback. */
export async function sceneWithLocal(server = {}, config = {}) {
  const local = await startLocal(server);
  const providers = { local: { api: "openai", baseUrl: local.url } };
  const model = { fallback: ["local/qwen3"], ...config.model };
  return { local, ...(await scene({ config: { providers, ...config, model } })) };
}

export const turnsOf = ({ requests }) => requests.filter(({ purpose }) => purpose === "turn");
