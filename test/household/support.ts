/** A gateway in this process with the assistants `home` and `work`, and a model that does as it is told. */
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageKey } from "@forkline/core";
import { type GatewayOptions, loadConfig } from "@forkline/gateway";
import { expect, onTestFinished, vi } from "vitest";
import type { Chat, SayOptions } from "../support/chat.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";
import type { App, World } from "../support/world.ts";
import { lastResult, lastTurn } from "../tools/support.ts";

export const ASSISTANTS = {
  home: { name: "Hugo", tools: ["lights", "helper", "whoami"] },
  work: { name: "Ada", tools: ["deploy", "helper", "pay", "whoami"] },
};

/** The words that make the model call a tool. */
export const order = (name: string, input = {}) => `call ${name} ${JSON.stringify(input)}`;

export function obeyOrders(world: World): void {
  world.model.respondWith(({ purpose, lastText }) => {
    const [, name, json = ""] = /^call (\w+) (\{.*\})$/.exec(lastText) ?? [];
    return purpose === "turn" && name ? { calls: [{ name, json }] } : undefined;
  });
}

export async function startHousehold(apps: App[], config = {}, options?: GatewayOptions) {
  const world = await openWorld({ apps });
  copyFileSync(new URL("module.mjs", import.meta.url), join(world.dir, "module.mjs"));
  writeFileSync(join(world.dir, ".env"), "GREETING=hello\n");
  world.configure({ modules: ["./module.mjs"], assistants: ASSISTANTS });
  world.configure(typeof config === "function" ? config(world) : config);
  obeyOrders(world);
  onTestFinished(() => expect(world.refused()).toEqual([]));
  let gateway = await startInProcess(world, undefined, options);

  const household = {
    world,
    gateway: () => gateway,
    idle: () => gateway.engine.idle(),

    /** Applies a change without the wait for the file's watcher. */
    async configure(patch) {
      world.configure(patch);
      const { core } = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
      await gateway.engine.configure(core);
    },

    bind: ({ app, place }: Chat, assistant: string) =>
      household.configure({ channels: { [app]: { chats: { [place.chatId]: { assistant } } } } }),

    async restart(whileDown = async () => {}) {
      await gateway.stop();
      await whileDown();
      gateway = await startInProcess(world, gateway.clock, options);
    },

    /** Waits until an event is handled, and all that follows from it. Gives its inbox row. */
    async handled({ app, place }: Chat, id: string) {
      const key = messageKey({ channel: app, accountId: "default", place }, id);
      const item = await vi.waitUntil(
        async () => {
          const row = await gateway.store.get("inbox", key);
          return row?.state === "done" && row;
        },
        { timeout: 20_000, interval: 5 },
      );
      await household.idle();
      return item;
    },

    async tell(chat: Chat, text: string, how?: SayOptions) {
      const id = await chat.say(text, how);
      await household.handled(chat, id);
      return id;
    },

    /** Says something, and gives the last request that it led to. */
    async request(chat: Chat, text = "go on", how?: SayOptions) {
      await household.tell(chat, text, how);
      return lastTurn(world);
    },

    /** Has the model call a tool, and gives the text of the result. */
    async use(chat: Chat, name: string, input = {}) {
      await household.tell(chat, order(name, input));
      return lastResult(world).content;
    },
  };
  return household;
}
