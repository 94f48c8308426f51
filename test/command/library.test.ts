import { once } from "node:events";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import type { Listener } from "@forkline/sdk";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";

const forkline = await import(pathToFileURL(join(dirname(BIN), "index.js")).href);
const sdk = await import(pathToFileURL(join(dirname(BIN), "sdk.js")).href);

test("the package exports these names, which every later release keeps", () => {
  expect(Object.keys(forkline).sort()).toEqual([
    "ConfigError",
    "createGateway",
    "createReplyToModeFilter",
    "createReplyToModeFilterForChannel",
    "loadConfig",
    "resolveReplyToMode",
  ]);
});

test.each([
  [
    "sdk.js",
    "API_VERSION DEFAULT_REQUEST_BYTES DeliveryError HOST_FEATURES OrderedQueue Redactor SetupError alignTable createHost definePlugin isRecord isTypeAmong lightFetch listMarker memoryStorage networkFailure parseMarkdown passRequest readUpTo reasonOf reasonWithCode storageOn toPlainText withTraits",
  ],
  [
    "testkit.js",
    "Downloads RateLimiter StalledUploads WaitTimeout Watch checkPlugin conformanceChecks serveOnLoopback silentLog testConformance",
  ],
])("%s exports these names, which every later release keeps", async (file, names) => {
  const module = await import(pathToFileURL(join(dirname(BIN), file)).href);
  expect(Object.keys(module).sort().join(" ")).toBe(names);
});

test("a program can run a gateway, ask for its modes, and stop it", async () => {
  const world = await openWorld({ config: { log: { level: "error" } } });
  const config = await forkline.loadConfig(world.configFile);
  expect(inspect(config, { depth: null })).not.toContain(world.model.apiKey);
  expect(forkline.resolveReplyToMode(config, "telegram", "default", "group")).toBe("first");
  await expect(forkline.createGateway({ ...config })).rejects.toThrow("the result of loadConfig");

  const gateway = await forkline.createGateway(config);
  world.onClose = gateway.stop;
  await world.direct("telegram").ask("hello");
  await expect(forkline.createGateway(config)).rejects.toMatchObject({ code: "DATA_DIR_IN_USE" });
  await gateway.stop();
  world.configure({ log: { level: "info" } });
  await world.start();
});

test("a saved config is read with the environment that the program gave", async () => {
  const world = await openWorld({
    config: { log: { level: "error" }, assistant: { name: "${BOT_NAME}" } },
  });
  const config = await forkline.loadConfig({ file: world.configFile, env: { BOT_NAME: "Ada" } });
  world.onClose = (await forkline.createGateway(config)).stop;
  world.configure({ channels: { telegram: { replyToMode: "all" } } });
  const chat = world.direct("telegram");
  const status = async () => (await chat.ask("!status", "Now:")).text;
  await expect.poll(status, { timeout: 15_000 }).toContain("Reply mode: all");
});

test("loadConfig warns of an option that it does not know, and of no other", async () => {
  const world = await openWorld();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await forkline.loadConfig({ file: world.configFile, cwd: world.dir, home: world.dir, env: {} });
  await forkline.loadConfig({ file: world.configFile, channels: {} });
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(/unknown option channels\. Its options are file, /),
  ]);
});

test("a program gives the config, a tool and a channel from code, and sends, runs jobs and listens", async () => {
  const world = await openWorld({ apps: [] });
  const sent = [];
  let listener: Listener;
  const plugin = {
    id: "shop",
    apiVersion: 1,
    settings: { greeting: { type: "string", description: "Ahead of each message." } },
    limits: { textLength: 1000 },
    threading: { style: "none" },
    open: ({ settings }) => ({
      async listen(given) {
        listener = given;
        given.connected();
        await once(given.signal, "abort");
      },
      async send({ content, place }) {
        if (place.chatId === "gone") throw new sdk.DeliveryError("forbidden", "No such chat");
        return String(sent.push(`${place.chatId} ${settings.greeting} ${content.text}`));
      },
    }),
  };
  const values = {
    dataDir: "data",
    log: { level: "error" },
    model: { baseUrl: world.model.url, apiKey: "${KEY}" },
    people: { sam: { identities: ["shop:1"] } },
    channels: { shop: { greeting: "Hi" } },
  };
  const load = (more) =>
    forkline.loadConfig({
      values: { ...values, ...more },
      cwd: world.dir,
      env: { KEY: world.model.apiKey },
    });
  await expect(load({ timezon: "UTC" })).rejects.toThrow(/^values:1: timezon: .*"timezone"/);
  await expect(load({ channels: { telegarm: {} } })).rejects.toThrow('"telegram"');
  await expect(load({ channels: { shop: { allowFrom: [2 ** 60] } } })).rejects.toThrow(
    "lost digits",
  );
  const config = await load({});
  await expect(forkline.createGateway(config)).rejects.toThrow("is not a bundled channel");
  const start = (options) => forkline.createGateway(config, { plugins: [plugin], ...options });
  await expect(start({ plugins: [{ id: "shop" }] })).rejects.toThrow("breaks the contract");
  await expect(start({ tools: [{ name: "stock" }] })).rejects.toThrow('the tool "stock"');

  const run = (_input, { person }) => `12 crates for ${person.name}`;
  const gateway = await start({
    tools: [{ name: "stock", description: "Counts.", approval: "allow", run }],
  });
  world.onClose = gateway.stop;
  const next = (event) => new Promise((resolve) => gateway.on(event, resolve));
  expect(() => gateway.on("answers", () => {})).toThrow('Did you mean "answer"?');

  await gateway.send("sam", "We are **open**");
  await expect(gateway.send("sma", "Hi")).rejects.toThrow('Did you mean "sam"?');
  await expect(gateway.runJob({ to: "sam" })).rejects.toThrow("prompt is empty");
  world.model.script({ calls: [{ name: "stock", input: {} }] }, "Twelve");
  const answered = next("answer");
  const { conversationId } = await gateway.runJob({ prompt: "Count", to: "sam" });
  expect(await answered).toMatchObject({ conversationId, prompt: "Count", text: "Twelve" });
  expect(world.model.requests.at(-1).raw).toContain("12 crates for sam");

  const refused = next("deliveryFailed");
  await gateway.send("shop:gone", "Lost");
  expect(await refused).toMatchObject({ text: "Lost", reason: "No such chat" });
  world.model.script({ status: 400 });
  const failed = next("turnFailed");
  const place = { chatId: "1", chatType: "direct" };
  await listener.message({ id: "m1", place, sender: { id: "1", name: "Sam" }, text: "Hello" });
  expect(await failed).toMatchObject({ place: { channel: "shop", ...place } });
  await gateway.stop();
  expect(sent.slice(0, 2)).toEqual(["1 Hi We are open", "1 Hi Twelve"]);
  await expect(gateway.send("sam", "Late")).rejects.toThrow("stopped");
});
