import { createModel, diagnoseModel } from "@forkline/models";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { emulated } from "./chat.ts";

const SONNET = "claude-sonnet-5-6";

test("a model's window is asked for once, and so is one that cannot be learned", async () => {
  const { api, model } = await emulated({ window: 200_000 });
  const ask = () => Promise.all([SONNET, SONNET, "unknown"].map(model.contextWindow));
  expect(await ask()).toEqual([200_000, 200_000, undefined]);
  expect(await ask()).toEqual([200_000, 200_000, undefined]);
  expect(api.counts.lookups).toBe(2);
});

test("a Models API that never answers leaves the window unknown", async () => {
  const mute = await serveOnLoopback(() => {});
  onTestFinished(() => mute.close());
  const model = await createModel({ provider: "anthropic", baseUrl: mute.url });
  expect(await model.contextWindow(SONNET)).toBeUndefined();
});

test("the doctor tells a good, a deprecated and an unknown model apart", async () => {
  const { options, api } = await emulated();
  expect(await diagnoseModel(options, [SONNET, SONNET, "claude-opus-4-5", "sonet"])).toMatchObject([
    { status: "ok", message: expect.stringContaining("1,000,000") },
    { status: "warning", message: expect.stringContaining("2027-01-22") },
    { status: "problem", fix: expect.stringContaining(SONNET) },
  ]);
  expect(api.counts.messages).toBe(0);
});

test("the doctor reports a bad key, or a dead server, once", async () => {
  const { options, api } = await emulated();
  const ids = [SONNET, "claude-haiku-5-5"];
  expect(await diagnoseModel({ ...options, apiKey: "sk-wrong" }, ids)).toMatchObject([
    { status: "problem", fix: expect.stringContaining("ANTHROPIC_API_KEY") },
  ]);
  await api.close();
  expect(await diagnoseModel(options, ids)).toMatchObject([
    { status: "problem", fix: expect.stringContaining("model.baseUrl") },
  ]);
});

test("the doctor only warns of a server with no Models API, and of echo", async () => {
  const { options } = await emulated({ modelsApi: false });
  expect(await diagnoseModel(options, [SONNET])).toMatchObject([{ status: "warning" }]);
  expect(await diagnoseModel({ provider: "echo" }, [SONNET])).toMatchObject([
    { status: "warning" },
  ]);
});

test("the doctor reports a missing key", async () => {
  expect(await diagnoseModel({ provider: "anthropic" }, [])).toMatchObject([
    { status: "problem", message: "No API key is set for the model." },
  ]);
});
