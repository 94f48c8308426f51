import type { SeenFile, SeenMessage } from "@forkline/testkit";
import type {
  BotCommand,
  InlineKeyboardMarkup,
  Message,
  MessageEntity,
  ReactionTypeEmoji,
  ReplyParameters,
} from "grammy/types";
import { BOT, placeIn, type Room, topicOf, type World } from "./chats.ts";
import { isReaction, storeUpload, type Upload } from "./media.ts";
import { BadRequest, checkKeyboard, checkText, demand, pings } from "./rules.ts";

/** The parameters of all the methods that the emulator has. */
export interface Params {
  chat_id?: string | number;
  message_id?: number;
  message_thread_id?: number;
  text?: string;
  entities?: MessageEntity[];
  parse_mode?: string;
  reply_parameters?: ReplyParameters;
  reply_markup?: InlineKeyboardMarkup;
  action?: string;
  name?: string;
  file_id?: string;
  callback_query_id?: string;
  commands?: BotCommand[];
  offset?: number;
  limit?: number;
  timeout?: number;
  allowed_updates?: string[];
  photo?: Upload;
  voice?: Upload;
  document?: Upload;
  caption?: string;
  caption_entities?: MessageEntity[];
  reaction?: ReactionTypeEmoji[];
}

/** A message's fields in the Bot API, and what people see of them. */
interface Content extends Pick<SeenMessage, "text" | "buttons" | "pinged" | "files"> {
  content: Partial<Message>;
}

/** The Bot API, but for `getUpdates`. A method gives its result or throws `BadRequest`. */
export const METHODS: Record<string, (world: World, params: Params) => unknown> = {
  deleteWebhook: () => true,
  getMe: ({ options }) => ({
    ...BOT,
    can_join_groups: true,
    can_read_all_group_messages: !options.privacyMode,
    has_topics_enabled: Boolean(options.privateTopics),
    allows_users_to_create_topics: Boolean(options.usersOpenTopics),
  }),

  getWebhookInfo: ({ options }) => ({ url: options.webhook ?? "", pending_update_count: 0 }),

  getChat: (world, params) => roomOf(world, params).chat,

  sendMessage: (world, params) => send(world, params, () => contentOf(params)),
  sendPhoto: (world, params) => sendFile(world, params, params.photo, "image"),
  sendVoice: (world, params) => sendFile(world, params, params.voice, "voice"),
  sendDocument: (world, params) => sendFile(world, params, params.document, "document"),

  setMessageReaction(world, params) {
    const room = roomOf(world, params);
    const message = room.messages.get(Number(params.message_id))?.message;
    demand(message, "message to react not found");
    const { reaction = [] } = params;
    demand(reaction.length <= 1, "REACTIONS_TOO_MANY");
    demand(
      reaction.every(({ emoji }) => isReaction(emoji)),
      "REACTION_INVALID",
    );
    const place = placeIn(room, topicOf(message));
    const messageId = String(message.message_id);
    const earlier = world.reactions.findIndex(
      (it) => it.messageId === messageId && it.place.chatId === place.chatId,
    );
    if (earlier >= 0) world.reactions.splice(earlier, 1);
    world.reactions.push(...reaction.map(({ emoji }) => ({ place, messageId, emoji })));
    return true;
  },

  editMessageText(world, params) {
    const stored = roomOf(world, params).messages.get(Number(params.message_id));
    demand(stored, "message to edit not found");
    const { message, seen } = stored;
    demand(seen, "message can't be edited");
    demand(!seen.files, "there is no text in the message to edit");
    const { content, text, buttons, pinged } = contentOf(params);
    const looks = (it: Partial<Message>): string =>
      JSON.stringify([it.text, it.entities, it.reply_markup]);
    demand(looks(content) !== looks(message), "message is not modified");
    Object.assign(seen, { text, buttons, pinged: seen.pinged || pinged });
    seen.revisions?.push(text);
    stored.message = { ...message, ...content };
    return stored.message;
  },

  deleteMessage(world, params) {
    const removed = world.remove(roomOf(world, params), Number(params.message_id));
    demand(removed, "message to delete not found");
    return true;
  },

  sendChatAction(world, params) {
    topicIn(roomOf(world, params), params);
    demand(params.action === "typing", "wrong parameter action in request");
    return true;
  },

  answerCallbackQuery(world, { callback_query_id = "" }) {
    demand(world.queries.delete(callback_query_id), "query is too old or query ID is invalid");
    return true;
  },

  createForumTopic(world, params) {
    const room = roomOf(world, params);
    demand(world.hasTopics(room), "the chat is not a forum");
    const opener = world.addTopic(room, BOT, topicName(params));
    return { message_thread_id: opener.message_id, ...opener.forum_topic_created };
  },

  editForumTopic(world, params) {
    const opener = roomOf(world, params).topics.get(Number(params.message_thread_id));
    demand(opener?.forum_topic_created, "TOPIC_ID_INVALID");
    demand(opener.forum_topic_created.name !== params.name, "TOPIC_NOT_MODIFIED");
    opener.forum_topic_created.name = topicName(params);
    return true;
  },

  getFile(world, { file_id = "" }) {
    const bytes = world.files.get(file_id);
    demand(bytes, "invalid file_id");
    demand(bytes.length <= 20 * 1024 * 1024, "file is too big");
    return { file_id, file_size: bytes.length, file_path: `documents/${file_id}` };
  },

  setMyCommands(_, { commands = [] }) {
    demand(commands.length <= 100, "BOT_COMMANDS_TOO_MUCH");
    for (const { command, description } of commands) {
      demand(/^[a-z0-9_]{1,32}$/.test(command), "BOT_COMMAND_INVALID");
      demand(description && description.length <= 256, "BOT_COMMAND_DESCRIPTION_INVALID");
    }
    return true;
  },
};

function send(world: World, params: Params, read: () => Content): Message {
  const room = roomOf(world, params);
  const topic = topicIn(room, params);
  const { content, ...shown } = read();
  const reply = params.reply_parameters;
  const target = reply && room.messages.get(Number(reply.message_id))?.message;
  demand(!reply || Number(reply.message_id) > 0, "invalid message identifier specified");
  demand(
    !reply || (target ? topicOf(target) === topic : reply.allow_sending_without_reply),
    "message to be replied not found",
  );
  const message = world.post(room, BOT, content, topic, target);
  const seen: SeenMessage = {
    id: String(message.message_id),
    place: placeIn(room, topic),
    replyToId: target && String(target.message_id),
    revisions: [shown.text],
    ...shown,
  };
  room.messages.set(message.message_id, { message, seen });
  world.seen.push(seen);
  return message;
}

function sendFile(
  world: World,
  params: Params,
  upload: Upload | undefined,
  shownAs: SeenFile["shownAs"],
): Message {
  return send(world, params, () => {
    demand(upload?.bytes, "there is no file in the request");
    const { caption = "", caption_entities = [], reply_markup } = params;
    demand(caption.length <= 1024, "message caption is too long");
    const { content, ...shown } = caption
      ? contentOf({ ...params, text: caption, entities: caption_entities })
      : { content: {}, text: "" };
    const file = { ...upload, shownAs };
    const words = { caption: content.text, caption_entities: content.entities, reply_markup };
    return { ...shown, content: { ...storeUpload(world, file), ...words }, files: [file] };
  });
}

function roomOf(world: World, params: Params): Room {
  const room = world.find(String(params.chat_id));
  demand(room, "chat not found");
  if (!room.movedTo) return room;
  const parameters = { migrate_to_chat_id: room.movedTo };
  throw new BadRequest("group chat was upgraded to a supergroup chat", parameters);
}

function topicIn(room: Room, { message_thread_id: topic }: Params): number | undefined {
  demand(topic === undefined || room.topics.has(topic), "message thread not found");
  return topic;
}

function topicName({ name = "" }: Params): string {
  demand(name.trim() && name.length <= 128 && !/\p{Surrogate}/u.test(name), "TOPIC_TITLE_INVALID");
  return name;
}

function contentOf({ text, entities = [], parse_mode, reply_markup }: Params): Content {
  demand(!parse_mode, "can't parse entities: the emulator takes no parse_mode");
  checkText(text, entities);
  const labels = checkKeyboard(reply_markup);
  return {
    content: { text: text.trimEnd(), entities, reply_markup },
    text: text.trimEnd(),
    buttons: labels.length > 0 ? labels : undefined,
    pinged: pings(text, entities),
  };
}
