import { expect, test } from "vitest";
import { load, pluginSource, problemsOf, WITH_CHAT } from "./folder.ts";

const withPlugin = (members) => ({ files: { "chat.mjs": pluginSource(members) } });

test("a url setting takes the plugin's own schemes, and no others", async () => {
  const options = withPlugin(
    'settings: { server: { type: "url", description: "", schemes: ["xmpp"] } }',
  );
  const { accounts } = await load(`${WITH_CHAT}    server: xmpp://example.org:5222`, options);
  expect(accounts[0].settings).toEqual({ server: "xmpp://example.org:5222" });
  expect(await problemsOf(`${WITH_CHAT}    server: https://example.org`, options)).toEqual([
    "4: channels.chat.server: must be an address that starts with xmpp://.",
  ]);
});

test("forAccount gives each account its limits, and its faults are the config's", async () => {
  const options = withPlugin(`settings: { size: { type: "number", description: "" } },
    forAccount: ({ settings }) => ({ limits: { textLength: settings.size } })`);
  const withSize = (size) => `${WITH_CHAT}    accounts: { a: { size: 5 }, b: { size: ${size} } }`;
  const { accounts } = await load(withSize(7), options);
  expect(accounts.map(({ plugin }) => plugin.limits.textLength)).toEqual([5, 7]);
  expect(await problemsOf(withSize(0), options)).toEqual([
    expect.stringMatching(/channels.chat.accounts.b: .*limits.textLength must be a number above 0/),
  ]);
});

const bridge = (adapter, rest = "") =>
  `channels:\n  app:\n    plugin: chat-sdk\n    adapter: "${adapter}"\n${rest}`;
const ADAPTER = `export function createAppAdapter({ token }) {
  if (token?.startsWith("bad")) throw new Error("No such token: " + token);
  const methods = ["initialize", "handleWebhook", "postMessage", "renderFormatted", "channelIdFromThreadId"];
  return { name: "app", ...Object.fromEntries(methods.map((name) => [name, () => {}])) };
}`;
const adapters = { files: { "app.mjs": ADAPTER, "empty.mjs": "export const a = 1;" } };

test.each([
  [bridge("@chat-adapter/whatsapp"), /is not installed in .* npm install @chat-adapter\/whatsapp$/],
  [bridge("./gone.mjs"), /gone.mjs does not exist/],
  [bridge("./empty.mjs"), /is no adapter of the Chat SDK/],
  [
    bridge("./app.mjs", "    options: { token: bad-token }"),
    /refuses its options: No such token: \[redacted\]/,
  ],
  [bridge("./app.mjs", "    options: token"), /app.options: must be a section/],
])("a bridge's mistake %# is a problem of the config", async (yaml, problem) => {
  expect(await problemsOf(yaml, adapters)).toEqual([expect.stringMatching(problem)]);
});

test("a bridge gets a server, and its options are secrets that accounts do not share", async () => {
  const rest = `    accounts:
      home: { options: { keys: { a: first-value }, userName: ada, verbose: true } }
      work: { options: { token: second-value } }`;
  const { http, secrets, accounts } = await load(bridge("./app.mjs", rest), adapters);
  expect(http).toMatchObject({ host: "127.0.0.1" });
  expect(secrets).toEqual(["first-value", "second-value"]);
  expect(accounts.map(({ id }) => id)).toEqual(["home", "work"]);
});
