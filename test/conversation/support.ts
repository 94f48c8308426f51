/** Waits for tests in which the order of a person's messages and the turn's steps matters. */
import type { Chat, SayOptions } from "../support/chat.ts";
import type { World } from "../support/world.ts";
import { turns } from "../tools/support.ts";

/** The config that `sayAndWait` needs. */
export const DEBUG = { log: { level: "debug" } };

/** Says something, and waits until the gateway has decided what becomes of it. */
export async function sayAndWait(world: World, chat: Chat, text: string, options?: SayOptions) {
  const from = world.logs.length;
  const id = await chat.say(text, options);
  await world.logged(({ message }) => String(message).endsWith(`#${id}`), from);
  return id;
}

/** Waits for the model request that ends in this text. */
export const requested = (world: World, text: string) =>
  world.model.until(() => turns(world).find(({ lastText }) => lastText.endsWith(text)));
