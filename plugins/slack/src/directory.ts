import { type ChatType, type Logger, SetupError } from "@forkline/sdk";
import { WebClient } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { clientOptions } from "./client.ts";
import type { Settings } from "./config.ts";
import { TOKEN_FIXES } from "./error-codes.ts";
import { ignoring } from "./errors.ts";

/** The assistant's own ids. */
export interface Self {
  userId: string;
  botId: string;
}

/** Later events wait for a look-up, and Slack wants each event acknowledged in three seconds. */
const LOOKUP_TIMEOUT_MS = 2000;
const CACHE = { max: 5000, ttl: 3_600_000 };
const FAILED_LOOKUP_TTL_MS = 60_000;
/** Caps the calls for a message that mentions many people or channels. */
const MAX_NAMES = 10;

/** A user or a channel. Both fields are left out if the look-up failed. */
interface Profile {
  name?: string;
  isPerson?: boolean;
}

/** Looks up what events leave out: the assistant's ids, names, and the types of chats. */
export class Directory {
  readonly #web: WebClient;
  readonly #lookupClient: WebClient;
  readonly #profiles = new LRUCache<string, Profile>(CACHE);
  readonly #chats = new LRUCache<string, ChatType>(CACHE);
  #self: Self | undefined;

  constructor(web: WebClient, { botToken, apiRoot }: Settings, log: Logger) {
    const options = { ...clientOptions(apiRoot, log), timeout: LOOKUP_TIMEOUT_MS };
    this.#web = web;
    this.#lookupClient = new WebClient(botToken, options);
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

  /** The names of these users and channels, by id. An id that cannot be looked up is left out. */
  async names(ids: string[]): Promise<Map<string, string>> {
    const names = new Map<string, string>();
    const lookups = [...new Set(ids)].slice(0, MAX_NAMES).map(async (id) => {
      const { name } = await this.#profile(id);
      if (name) names.set(id, name);
    });
    await Promise.all(lookups);
    return names;
  }

  /** Whether Slack says that this user is a person. False if Slack cannot be asked. */
  async isPerson(userId: string): Promise<boolean> {
    return (await this.#profile(userId)).isPerson === true;
  }

  async #profile(id: string): Promise<Profile> {
    const known = this.#profiles.get(id);
    if (known) return known;
    const found = await this.#fetchProfile(id).catch(() => undefined);
    this.#profiles.set(id, found ?? {}, { ttl: found ? CACHE.ttl : FAILED_LOOKUP_TTL_MS });
    return found ?? {};
  }

  async #fetchProfile(id: string): Promise<Profile> {
    if (/^[CG]/.test(id)) {
      return { name: (await this.#lookupClient.conversations.info({ channel: id })).channel?.name };
    }
    const { user } = await this.#lookupClient.users.info({ user: id });
    const name = user?.profile?.display_name || user?.real_name || user?.name;
    return { name, isPerson: user && !user.is_bot && !user.is_app_user && !user.is_workflow_bot };
  }

  /** The root of a message's thread. Undefined at the top level, and if Slack cannot be asked. */
  async threadRoot(channel: string, ts: string): Promise<string | undefined> {
    const page = await this.#lookupClient.conversations
      .replies({ channel, ts, limit: 1 })
      .catch(() => undefined);
    return page?.messages?.[0]?.thread_ts;
  }

  /** Takes a chat's type from the `channel_type` of a message in it. */
  rememberChatType(chatId: string, channelType: string): ChatType {
    const direct = channelType === "im" || channelType === "app_home";
    const type = direct ? "direct" : channelType === "mpim" ? "group" : "channel";
    this.#chats.set(chatId, type);
    return type;
  }

  /** A chat's type, or undefined if the app is not in it. A group DM's id looks like a channel's. */
  async chatType(chatId: string): Promise<ChatType | undefined> {
    const known = this.#chats.get(chatId);
    if (known) return known;
    const answer = await this.#lookupClient.conversations
      .info({ channel: chatId })
      .catch(ignoring("channel_not_found"));
    const chat = answer?.channel;
    if (!chat) return undefined;
    if (chat.is_im || chat.is_mpim)
      return this.rememberChatType(chatId, chat.is_im ? "im" : "mpim");
    return chat.is_member === false ? undefined : this.rememberChatType(chatId, "channel");
  }
}

/** Guesses a chat's type from its id and name, for when Slack cannot be asked. */
export function guessChatType(chatId: string, name = ""): ChatType {
  if (chatId.startsWith("D")) return "direct";
  return name.startsWith("mpdm-") ? "group" : "channel";
}
