/** The part of the HTTP API that a chat bot uses. */
import {
  addReaction,
  checkMessage,
  createMessage,
  editMessage,
  type MessageBody,
} from "./messages.ts";
import { checkLength, invalid, Refusal } from "./refusal.ts";
import {
  APPLICATION_ID,
  BOT_ID,
  BOT_ROLE_ID,
  GUILD_ID,
  type Message,
  OTHER_ROLE_ID,
  ROOM_TYPES,
  type Room,
  roomJson,
  userOf,
  type World,
} from "./world.ts";

export interface Call {
  method: string;
  /** Without `/api/v10`. */
  path: string;
  query: Record<string, string>;
  body: unknown;
  authorized: boolean;
}

export interface Facts {
  socketUrl: string;
  contentIntent: boolean;
  inServer: boolean;
}

interface ThreadBody {
  name?: string;
  type?: number;
  message?: MessageBody;
}

interface Command {
  name: string;
  type?: number;
  description?: string;
  options?: Command[];
}

/** A call's method and path, with `:id` for each id. */
export const routeOf = ({ method, path }: Call): string =>
  `${method} ${path.replace(/\d+/g, ":id")}`;

/** Gives the answer's body, or nothing for a 204. */
export function route(world: World, facts: Facts, call: Call): unknown {
  const [, resource, id = "", ...rest] = call.path.split("/").map(decodeURIComponent);
  if (resource === "interactions")
    return answerInteraction(world, id, rest[0], call.body as object);
  if (resource === "webhooks") return followUp(world, rest[0], call.body as MessageBody);
  if (!call.authorized) throw new Refusal(401, 0, "401: Unauthorized");
  if (call.method === "GET" && resource === "guilds" && id === GUILD_ID && rest[0] === "members") {
    const [, userId = ""] = rest;
    if (world.roles.get(userId) === null) throw new Refusal(404, 10007, "Unknown Member");
    return world.member(userId);
  }
  if (resource === "channels") {
    const room = world.rooms.get(id);
    if (!room) throw new Refusal(404, 10003, "Unknown Channel");
    return routeChannel(world, room, rest, call);
  }
  if (routeOf(call) === "GET /users/:id") return userOf(id);
  switch (`${call.method} ${decodeURIComponent(call.path)}`) {
    case "GET /gateway/bot": {
      const limit = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 1 };
      return { url: facts.socketUrl, shards: 1, session_start_limit: limit };
    }
    case "GET /users/@me":
      return userOf(BOT_ID);
    case "POST /users/@me/channels":
      return roomJson(world.directRoom((call.body as { recipient_id: string }).recipient_id));
    case "GET /users/@me/guilds":
      return facts.inServer
        ? [{ id: GUILD_ID, name: "Test server", permissions: world.permissions() }]
        : [];
    case "GET /applications/@me":
      return { id: APPLICATION_ID, name: "Forkline", flags: facts.contentIntent ? 1 << 19 : 0 };
    case `GET /guilds/${GUILD_ID}/roles`:
      return [
        { id: GUILD_ID, name: "@everyone" },
        { id: BOT_ROLE_ID, name: "forkline", tags: { bot_id: BOT_ID } },
        { id: OTHER_ROLE_ID, name: "Moderators" },
      ];
    case `GET /guilds/${GUILD_ID}/channels`:
      return [...world.rooms.values()]
        .filter((room) => room.type !== ROOM_TYPES.dm && !room.parentId)
        .map(roomJson);
    case `GET /guilds/${GUILD_ID}/threads/active`:
      return {
        threads: [...world.rooms.values()]
          .filter((room) => room.parentId && !room.archived)
          .map(roomJson),
      };
    case `PUT /applications/${APPLICATION_ID}/commands`:
      world.commands = checkCommands(call.body as Command[], 100);
      return world.commands;
    default:
      throw new Refusal(404, 0, "404: Not Found");
  }
}

function routeChannel(world: World, room: Room, path: string[], call: Call): unknown {
  const message = (): Message => {
    const found = room.messages.get(path[1] ?? "");
    if (!found) throw new Refusal(404, 10008, "Unknown Message");
    return found;
  };
  if (call.method === "PUT" && path[2] === "reactions" && path[4] === "@me") {
    return addReaction(world, room, message(), path[3] ?? "");
  }
  switch (`${call.method} /${path.map((step, index) => (index === 1 ? "id" : step)).join("/")}`) {
    case "GET /":
      return roomJson(room);
    case "PATCH /":
      if (!room.parentId) throw new Refusal(403, 50013, "Missing Permissions");
      room.name = threadName(call.body as ThreadBody);
      return roomJson(room);
    case "POST /typing":
      return undefined;
    case "GET /messages":
      return history(room, call.query).map((each) => world.messageJson(each));
    case "POST /messages":
      return createMessage(world, room, call.body as MessageBody);
    case "GET /messages/id":
      return world.messageJson(message());
    case "PATCH /messages/id":
      return editMessage(world, room, message(), call.body as MessageBody);
    case "DELETE /messages/id":
      return world.removeMessages(room, message().id);
    case "POST /messages/id/threads":
      return roomJson(startThread(world, room, call.body as ThreadBody, message()));
    case "POST /threads":
      return roomJson(
        Object.assign(startThread(world, room, call.body as ThreadBody), { ownerId: BOT_ID }),
      );
    default:
      throw new Refusal(404, 0, "404: Not Found");
  }
}

/** The oldest messages past `after`, or else the latest; newest first in either case. */
function history(room: Room, { after, limit = "50" }: Record<string, string>): Message[] {
  const count = Number(limit);
  if (!(count >= 1 && count <= 100)) throw invalid("limit", "NUMBER_TYPE_MAX");
  const all = [...room.messages.values()];
  if (after === undefined) return all.slice(-count).reverse();
  if (!/^\d+$/.test(after)) throw invalid("after", "NUMBER_TYPE_COERCE");
  const start = BigInt(after);
  const later = all.filter(({ id }) => BigInt(id) > start);
  return later.slice(0, count).reverse();
}

function startThread(world: World, room: Room, body: ThreadBody, root?: Message): Room {
  const name = threadName(body);
  if (room.type === ROOM_TYPES.forum) {
    checkMessage(body.message ?? {});
    const post = world.addThread(room, name);
    createMessage(world, post, body.message ?? {}, post.id);
    return post;
  }
  if (room.type !== ROOM_TYPES.text && room.type !== ROOM_TYPES.announcement) {
    throw new Refusal(400, 50024, "Cannot execute action on this channel type");
  }
  if (root && world.rooms.has(root.id)) {
    throw new Refusal(400, 160004, "A thread has already been created for this message");
  }
  // With no type the thread would be private, which takes a permission that the bot lacks.
  if (!root && body.type !== (room.type === ROOM_TYPES.text ? 11 : 10)) {
    throw new Refusal(403, 50013, "Missing Permissions");
  }
  return world.addThread(room, name, root);
}

function threadName(body: ThreadBody): string {
  return checkLength("name", body.name?.trim(), 1, 100);
}

function checkCommands(commands: Command[], most: number): Command[] {
  const names = new Set(commands.map(({ name }) => name));
  if (commands.length > most || names.size < commands.length) throw invalid("name", "BAD_LIST");
  for (const { name, type, description, options = [] } of commands) {
    // An entry of a message's menu has a free name and no description. An option is never at the top.
    if (type === 3 && most === 100) {
      checkLength("name", name, 1, 32);
      checkLength("description", description ?? "", 0, 0);
      continue;
    }
    if (!/^[-_\p{Ll}\p{N}]{1,32}$/u.test(name)) throw invalid("name", "STRING_TYPE_REGEX");
    checkLength("description", description, 1, 100);
    checkCommands(options, 25);
  }
  return commands;
}

/** A further message for an interaction, or an edit of its answer. */
function followUp(world: World, token: string | undefined, body: MessageBody): object {
  const interaction = [...world.interactions.values()].find((each) => each.token === token);
  if (!interaction?.answer) throw new Refusal(404, 10015, "Unknown Webhook");
  interaction.followUps.push(body);
  return checkMessage(body);
}

function answerInteraction(
  world: World,
  id: string,
  token: string | undefined,
  answer: { type?: number; data?: MessageBody },
): undefined {
  const interaction = world.interactions.get(id);
  if (!interaction || interaction.token !== token || world.now() - interaction.at > 3000) {
    throw new Refusal(404, 10062, "Unknown interaction");
  }
  if (interaction.answer)
    throw new Refusal(400, 40060, "Interaction has already been acknowledged");
  if (answer.type === 4) checkMessage(answer.data ?? {});
  interaction.answer = answer;
  if (answer.type === 4) world.announceEphemeral(interaction.room, answer.data?.content);
  return undefined;
}
