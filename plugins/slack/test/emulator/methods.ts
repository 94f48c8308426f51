import { emojiOf } from "../../src/emoji.ts";
import {
  type Content,
  demand,
  MissingScope,
  type Params,
  parseJson,
  Refusal,
  readContent,
} from "./content.ts";
import type { Uploads } from "./files.ts";
import {
  BOT,
  type Chat,
  type Kind,
  type Message,
  placeIn,
  TEAM,
  type Workspace,
} from "./workspace.ts";

/** What the Web API's methods act on. */
export interface Backend {
  workspace: Workspace;
  scopes: string[];
  pageSize: number;
  socketUrl(): string;
  uploadUrl(fileId: string): string;
  describeFile(id: string): object;
  posted(chat: Chat, message: Message, content: Content): void;
  update(chat: Chat, message: Message, fields: Partial<Message>, content: Content): void;
  reacted(chat: Chat, message: Message, emoji: string): void;
  remove(chat: Chat, ts: string): void;
}

const TS = /^\d+(\.\d{1,6})?$/;
const SCOPE_PREFIXES = { im: "im", mpim: "mpim", channel: "channels", group: "groups" };
const KINDS: Record<string, Kind> = {
  im: "im",
  mpim: "mpim",
  public_channel: "channel",
  private_channel: "group",
};

function describeChat({ id, kind, joined, restriction, name = id.toLowerCase() }: Chat): object {
  if (kind === "im") return { id, is_im: true, user: `U${id.slice(1)}` };
  const flags = { is_mpim: kind === "mpim", is_private: kind !== "channel", is_member: joined };
  const is_non_threadable = restriction === "restricted_action_non_threadable_channel";
  return { id, name, is_im: false, is_non_threadable, ...flags };
}

const micros = (ts: string): number => {
  const [seconds, fraction = ""] = ts.split(".");
  return Number(seconds + fraction.padEnd(6, "0"));
};

function refuse(code: string): never {
  throw new Refusal(code);
}

function checkRestriction({ restriction }: Chat, inThread: boolean): void {
  if (!restriction) return;
  const applies = {
    is_archived: true,
    restricted_action_read_only_channel: true,
    restricted_action_thread_only_channel: !inThread,
    restricted_action_non_threadable_channel: inThread,
    restricted_action_thread_locked: inThread,
  };
  if (applies[restriction]) refuse(restriction);
}

/** The Web API, by method name. Each gives the fields of its answer, or throws a `Refusal`. */
export function createMethods(
  backend: Backend,
  uploads: Uploads,
): Record<string, (params: Params) => object> {
  const { workspace } = backend;

  function need(scope: string): void {
    if (!backend.scopes.includes(scope)) throw new MissingScope(scope);
  }

  /** Only a public channel can be seen from outside. */
  function visibleChat({ channel = "" }: Params): Chat {
    const chat = workspace.chats.get(channel);
    return chat && (chat.joined || chat.kind === "channel") ? chat : refuse("channel_not_found");
  }

  function joinedChat(params: Params, access: "write" | "history"): Chat {
    const chat = visibleChat(params);
    need(access === "write" ? "chat:write" : `${SCOPE_PREFIXES[chat.kind]}:history`);
    return chat.joined ? chat : refuse("not_in_channel");
  }

  function ownMessage(chat: Chat, { ts = "" }: Params, otherwise: string): Message {
    const message = chat.messages.get(ts);
    if (!message || message.subtype === "tombstone") refuse("message_not_found");
    return message.bot_id === BOT.bot_id ? message : refuse(otherwise);
  }

  const describeFile = (id: string): object => ({
    ...backend.describeFile(id),
    ...uploads.describe(id),
  });

  function checkThread(chat: Chat, { thread_ts: threadTs }: Params): void {
    checkRestriction(chat, threadTs !== undefined);
    if (threadTs === undefined) return;
    demand(TS.test(threadTs), "invalid_thread_ts");
    const root = chat.messages.get(threadTs) ?? refuse("thread_not_found");
    demand((root.thread_ts ?? root.ts) === root.ts, "invalid_thread_ts");
  }

  function readMetadata({ metadata }: Params): { metadata?: object } {
    if (metadata === undefined) return {};
    const parsed = parseJson<Params>(metadata, "invalid_metadata_format");
    demand(
      parsed.event_type && typeof parsed.event_payload === "object",
      "invalid_metadata_schema",
    );
    return { metadata: parsed };
  }

  /** One page of those that are newer than `oldest`, with `lead` ahead of it whatever its age. */
  function page(all: Message[], params: Params, lead: Message[] = []): object {
    const { oldest = "0", cursor = "0", limit = "100" } = params;
    demand(TS.test(oldest), "invalid_ts_oldest");
    demand(/^\d+$/.test(cursor), "invalid_cursor");
    const after = micros(oldest);
    const newer = all.filter((message) => micros(message.ts) > after);
    const end = Number(cursor) + Math.min(Number(limit), backend.pageSize);
    const withMetadata = /^(true|1)$/.test(params.include_all_metadata ?? "");
    return {
      messages: [...lead, ...newer.slice(Number(cursor), end)].map((message) =>
        withMetadata ? message : { ...message, metadata: undefined },
      ),
      has_more: end < newer.length,
      response_metadata: { next_cursor: end < newer.length ? String(end) : "" },
    };
  }

  return {
    "auth.test": () => ({
      team: "Example",
      team_id: TEAM,
      user: "forkline",
      user_id: BOT.user,
      bot_id: BOT.bot_id,
    }),
    "apps.connections.open": () => ({ url: backend.socketUrl() }),
    "users.info": ({ user: id = "" }) => {
      need("users:read");
      const name = workspace.names.get(id) ?? refuse("user_not_found");
      return {
        user: {
          id,
          name: id.toLowerCase(),
          is_bot: workspace.bots.has(id),
          profile: { display_name: name },
        },
      };
    },
    "files.info": ({ file = "" }) => {
      need("files:read");
      return {
        file: workspace.files.has(file) ? describeFile(file) : refuse("file_not_found"),
      };
    },
    "files.list": ({ user, ts_from: from = "0" }) => {
      need("files:read");
      demand(user === BOT.user, "user_not_found");
      return { files: uploads.idsSince(Number(from)).map(describeFile) };
    },
    "files.delete": ({ file = "" }) => {
      need("files:write");
      return workspace.files.delete(file) ? {} : refuse("file_not_found");
    },
    "files.getUploadURLExternal": (params) => {
      need("files:write");
      const id = uploads.begin(params);
      return { file_id: id, upload_url: backend.uploadUrl(id) };
    },
    "files.completeUploadExternal": (params) => {
      need("files:write");
      const chat = joinedChat({ channel: params.channel_id }, "write");
      checkThread(chat, params);
      return uploads.complete(chat, params);
    },
    "conversations.info": (params) => {
      const chat = visibleChat(params);
      need(`${SCOPE_PREFIXES[chat.kind]}:read`);
      return { channel: describeChat(chat) };
    },
    "users.conversations": ({ types = "public_channel", cursor = "0", limit = "100" }) => {
      const kinds = types.split(",").map((type) => KINDS[type] ?? refuse("invalid_types"));
      for (const kind of kinds) need(`${SCOPE_PREFIXES[kind]}:read`);
      const all = [...workspace.chats.values()].filter(
        ({ kind, joined }) => joined && kinds.includes(kind),
      );
      const end = Number(cursor) + Math.min(Number(limit), backend.pageSize);
      return {
        channels: all.slice(Number(cursor), end).map(describeChat),
        response_metadata: { next_cursor: end < all.length ? String(end) : "" },
      };
    },
    "conversations.open": ({ users = "" }) => {
      need("im:write");
      if (!workspace.names.has(users)) refuse("user_not_found");
      return { channel: { id: workspace.open(`D${users.slice(1)}`, "im").id } };
    },
    "conversations.history": (params) => {
      const shown = [...joinedChat(params, "history").messages.values()].filter(
        ({ ts, thread_ts: root = ts, subtype }) => root === ts || subtype === "thread_broadcast",
      );
      return page(shown.reverse(), params);
    },
    "conversations.replies": (params) => {
      const { messages } = joinedChat(params, "history");
      const root = messages.get(params.ts ?? "") ?? refuse("thread_not_found");
      const replies = [...messages.values()].filter(
        (one) => one.thread_ts === root.ts && one !== root,
      );
      return page(replies, params, [root]);
    },
    "chat.postMessage": (params) => {
      const chat = joinedChat(params, "write");
      const content = readContent(params);
      const { thread_ts: threadTs, text = "" } = params;
      checkThread(chat, params);
      const fields = { text: text.slice(0, 40_000), blocks: content.blocks, thread_ts: threadTs };
      const message = workspace.add(chat, { ...BOT, ...fields, ...readMetadata(params) });
      backend.posted(chat, message, content);
      return { channel: chat.id, ts: message.ts, message };
    },
    "chat.update": (params) => {
      const chat = joinedChat(params, "write");
      const message = ownMessage(chat, params, "cant_update_message");
      if (chat.restriction === "is_archived") refuse("is_inactive");
      const { text = "" } = params;
      demand(Buffer.byteLength(text) <= 4000, "msg_too_long");
      const content = readContent(params, message.blocks);
      backend.update(
        chat,
        message,
        { text, blocks: content.blocks, ...readMetadata(params) },
        content,
      );
      return { channel: chat.id, ts: message.ts, text };
    },
    "reactions.add": (params) => {
      need("reactions:write");
      const chat = visibleChat(params);
      const message = chat.messages.get(params.timestamp ?? "") ?? refuse("message_not_found");
      const emoji = emojiOf(params.name ?? "");
      if (emoji.startsWith(":")) refuse("invalid_name");
      const { reactions } = workspace;
      if (reactions.some((each) => each.messageId === message.ts && each.emoji === emoji)) {
        refuse("already_reacted");
      }
      const root = message.thread_ts === message.ts ? undefined : message.thread_ts;
      reactions.push({ place: placeIn(chat, root), messageId: message.ts, emoji });
      backend.reacted(chat, message, emoji);
      return {};
    },
    "chat.delete": (params) => {
      const chat = joinedChat(params, "write");
      const { ts } = ownMessage(chat, params, "cant_delete_message");
      backend.remove(chat, ts);
      return { channel: chat.id, ts };
    },
  };
}
