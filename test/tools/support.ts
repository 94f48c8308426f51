import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";
import { blocksOf } from "../../packages/models/test/emulator/wire.ts";
import { Chat } from "../support/chat.ts";
import { type App, World, type WorldOptions } from "../support/world.ts";

/** A config that has module.mjs, for a world's `config`. */
export const withModule =
  (config = {}) =>
  (world: World) => {
    copyFileSync(new URL("module.mjs", import.meta.url), join(world.dir, "module.mjs"));
    return { modules: ["./module.mjs"], ...config };
  };

/** One running gateway for all the tests of a file or group. */
export function shareWorld(options: WorldOptions, use: (world: World) => void): void {
  let world: World;
  beforeAll(async () => {
    world = await World.open(options);
    use(world);
    await world.start();
  }, 60_000);
  beforeEach(({ onTestFailed }) =>
    onTestFailed(() => {
      const said = Object.values(world.apps).flatMap((app) => app.messages().slice(-8));
      console.error({
        said: said.map(({ text }) => text.slice(0, 200)),
        logs: world.logs.slice(-3),
      });
    }),
  );
  afterEach(() => expect(world.refused()).toEqual([]));
  afterAll(() => world.close());
}

/** A direct chat that earlier tests have used. Its `next` passes over what they left. */
export function directFromNow(world: World, app: App, user = 1): Chat {
  const chat = world.direct(app, user);
  const seen = new Set(chat.messages().map(({ id }) => id));
  return new Chat(app, chat.driver, chat.place, chat.from, seen);
}

/** A model message that calls one tool. With no script left, the model repeats the result. */
export const call = (name: string, input = {}) => ({ calls: [{ name, input }] });

export const worker = (name: string, tools: string[], settings = {}) => ({
  [name]: { description: name, instructions: `You are ${name}.`, tools, ...settings },
});

/** What module.mjs has done. */
export const events = (world: World) =>
  readFileSync(join(world.dir, "events.log"), "utf8").trim().split("\n");

export const happened = (world: World, event: string) =>
  vi.waitUntil(() => events(world).includes(event), { timeout: 15_000, interval: 10 });

/** Lets the `wait` tool return. */
export const finish = (world: World, until: string) => writeFileSync(join(world.dir, until), "");

export const turns = (world: World) =>
  world.model.requests.filter(({ purpose }) => purpose === "turn");

export const lastTurn = (world: World) => turns(world).at(-1);

export const blocksIn = ({ body }, ...types: string[]) =>
  body.messages
    .flatMap(({ content }) => blocksOf(content))
    .filter(({ type }) => types.includes(type));

export const lastResult = (world: World) => blocksIn(lastTurn(world), "tool_result").at(-1);

export const toolsIn = ({ body }) => (body.tools ?? []).map(({ name }) => name);

/** Waits until a question's buttons are gone, and gives its text. */
export const closed = async (chat: Chat, { id }) =>
  chat.read(
    await chat.driver.until(() =>
      chat.messages().find((message) => message.id === id && !message.buttons?.length),
    ),
  );
