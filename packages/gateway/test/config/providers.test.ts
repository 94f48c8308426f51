import { expect, test } from "vitest";
import { load } from "./folder.ts";

const LOCAL = "providers: { local: { api: openai, baseUrl: 'http://127.0.0.1:1/v1' } }\n";

test.each([
  ["providers: { local: { api: openai } }", "providers.local: needs a baseUrl"],
  ["providers: { local: { api: anthropic } }", "needs a baseUrl, or an apiKey"],
  ["providers: { local: { baseUrl: 'http://a' } }", "providers.local.api: is missing"],
  ["providers: { local: { api: opnai, baseUrl: 'http://a' } }", 'Did you mean "openai"'],
  ["providers: { a/b: { api: openai, baseUrl: 'http://a' } }", "is not a valid name"],
  ["providers: { a: { api: openai, baseUrl: 'http://me:pass-word@a' } }", "cannot hold a password"],
  [
    "providers: { a: { api: openai, baseUrl: 'http://a', inputs: [images] } }",
    'Did you mean "image"',
  ],
  ["providers: { a: { api: openai, baseUrl: 'http://a', contextWindow: 32 } }", "of 1024 or more"],
  [
    `${LOCAL}model: { id: locl/qwen3 }`,
    "model.id: starts with no key of providers. Write local/<id>",
  ],
  [`${LOCAL}model: { id: local/a, fallback: [b] }`, "model.fallback[0]: starts with no key"],
  [`${LOCAL}assistants: { work: { model: local/ } }`, "names a provider and no model"],
])("%s is refused", async (yaml, message) => {
  await expect(load(yaml)).rejects.toThrow(message);
});

test("a provider's model needs no Anthropic key, and no provider gets that key", async () => {
  const yaml = `providers:
  local: { api: anthropic, baseUrl: "http://127.0.0.1:1" }
  router: { api: openai, baseUrl: "http://127.0.0.1:2", apiKey: its-own-key }
model: { id: local/qwen3 }`;
  expect((await load(yaml)).model.provider).toBe("none");
  const { core, providers, secrets } = await load(yaml, { env: { ANTHROPIC_API_KEY: "sk-ant-1" } });
  expect(core.model.small).toBe("local/qwen3");
  expect(providers.map(({ apiKey }) => apiKey)).toEqual([undefined, "its-own-key"]);
  expect(secrets).toContain("its-own-key");
  expect((await load(`${LOCAL}model: { provider: echo, id: local/a }`)).providers).toEqual([]);
});
