import { type ChatType, type Logger, SetupError } from "@forkline/sdk";
import { WebClient } from "@slack/web-api";
import { Cache } from "./cache.ts";
import { clientOptions } from "./client.ts";
import type { Settings } from "./config.ts";
import { ignoring, TOKEN_FIXES } from "./errors.ts";

/** The assistant's own ids. */
export interface Self {
  userId: string;
  botId: string;
}

/** Events wait in line behind a look-up, and Slack wants each acknowledged in three seconds. */
const LOOKUP_TIMEOUT_MS = 2000;
const ASK_AGAIN_MS = 60_000;

/** What events leave out: who the assistant is, people's names, and the types of chats. */
export class Directory {
  readonly #web: WebClient;
  readonly #quick: WebClient;
  readonly #names = new Cache<string>();
  readonly #chats = new Cache<ChatType>();
  #self: Self | undefined;

  constructor(web: WebClient, { botToken, apiRoot }: Settings, log: Logger) {
    const options = { ...clientOptions(apiRoot, log), timeout: LOOKUP_TIMEOUT_MS };
    this.#web = web;
    this.#quick = new WebClient(botToken, options);
  }

  /** Asks Slack whose token this is, which also shows that it still works. */
  async identify(): Promise<Self> {
    const { user_id: userId, bot_id: botId } = await this.#web.auth.test();
    if (!userId || !botId) {
      throw new SetupError(`botToken is not a bot's token. ${TOKEN_FIXES.botToken}`);
    }
    this.#self = { userId, botId };
    return this.#self;
  }

  async self(): Promise<Self> {
    return this.#self ?? this.identify();
  }

  /** The names that could be found, by id. It never fails. */
  async names(ids: string[]): Promise<Map<string, string>> {
    const found = await Promise.all(ids.map(async (id) => [id, await this.#name(id)] as const));
    return new Map(found.filter(([, name]) => name));
  }

  async #name(id: string): Promise<string> {
    const known = this.#names.get(id);
    if (known !== undefined) return known;
    try {
      const { user } = await this.#quick.users.info({ user: id });
      const name = user?.profile?.display_name || user?.real_name || user?.name || "";
      return this.#names.set(id, name);
    } catch {
      return this.#names.set(id, "", ASK_AGAIN_MS);
    }
  }

  /** Takes a chat's type from the `channel_type` of a message in it. */
  learn(chatId: string, channelType: string): ChatType {
    const direct = channelType === "im" || channelType === "app_home";
    return this.#chats.set(
      chatId,
      direct ? "direct" : channelType === "mpim" ? "group" : "channel",
    );
  }

  /** A chat's type, or nothing if the app is not in it. An id alone does not tell a group DM. */
  async chatType(chatId: string): Promise<ChatType | undefined> {
    const known = this.#chats.get(chatId);
    if (known) return known;
    const answer = await this.#quick.conversations
      .info({ channel: chatId })
      .catch(ignoring("channel_not_found"));
    const chat = answer?.channel;
    if (!chat) return undefined;
    if (chat.is_im || chat.is_mpim) return this.learn(chatId, chat.is_im ? "im" : "mpim");
    return chat.is_member === false ? undefined : this.learn(chatId, "channel");
  }
}

/** The best that a chat's id and name say, for when Slack cannot be asked. */
export function guessChatType(chatId: string, name = ""): ChatType {
  if (chatId.startsWith("D")) return "direct";
  return name.startsWith("mpdm-") ? "group" : "channel";
}
