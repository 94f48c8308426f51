/** A strict stand-in for the Bot API on 127.0.0.1, and the people who chat through it. */
import { StalledUploads, serveOnLoopback, Watch } from "@forkline/testkit";
import { type Options, World } from "./emulator/chats.ts";
import { TelegramEmulator } from "./emulator/driver.ts";
import { BotApi } from "./emulator/server.ts";
import { Updates } from "./emulator/updates.ts";

export { BOT } from "./emulator/chats.ts";
export type { Options as TelegramOptions, TelegramEmulator };

export async function startTelegram(options: Options = {}): Promise<TelegramEmulator> {
  const watch = new Watch();
  const world = new World(options);
  const updates = new Updates();
  const api = new BotApi(world, updates, new StalledUploads(watch));
  const loopback = await serveOnLoopback(async (exchange) => {
    await api.handle(exchange);
    exchange.response.once("close", () => watch.changed());
    watch.changed();
  });
  return new TelegramEmulator({ world, updates, api, loopback, watch });
}
