/** Discord on 127.0.0.1: its HTTP API and its event stream, with the people's side as a `Driver`. */
import type { MessageId, Place } from "@forkline/sdk";
import {
  Downloads,
  type Driver,
  type Fault,
  type Loopback,
  type RateLimit,
  type SeenMessage,
  type SeenReaction,
  StalledUploads,
  serveOnLoopback,
  type Utterance,
} from "@forkline/testkit";
import { Gateway } from "./emulator/gateway.ts";
import { answer, type Refused, type Traffic } from "./emulator/http.ts";
import { Buckets, RATE_LIMITS } from "./emulator/rate-limits.ts";
import type { Call } from "./emulator/routes.ts";
import {
  APPLICATION_ID,
  BOT_ID,
  guildOf,
  type Message,
  type OptionalPermission,
  placeOf,
  ROOM_TYPES,
  type Room,
  roomJson,
  TOKEN,
  userOf,
  World,
} from "./emulator/world.ts";

export { BOT_ID, BOT_ROLE_ID, OTHER_ROLE_ID } from "./emulator/world.ts";

/** Embed Links, Attach Files and Mention Everyone: what Discord reports in a DM. */
const DM_PERMISSIONS = String((1n << 14n) | (1n << 15n) | (1n << 17n));

const contentOf = (text: string, mention = false): string =>
  (mention ? `<@${BOT_ID}> ${text}` : text).trim();

export interface DiscordOptions {
  /** False: the Message Content intent is off in the developer portal. */
  contentIntent?: boolean;
  /** False: the bot says that it is in no server. */
  inServer?: boolean;
  /** Permissions that the bot's role lacks. */
  missingPermissions?: OptionalPermission[];
  heartbeatMs?: number;
  /** Where `world.clockOffsetMs` starts. Ids never go back, so it may only grow afterwards. */
  clockOffsetMs?: number;
  /** Starts with `enforceRateLimits()` called. */
  rateLimits?: boolean;
}

export async function startDiscord(options: DiscordOptions = {}): Promise<DiscordEmulator> {
  const { contentIntent = true, inServer = true, heartbeatMs = 41_250 } = options;
  const world = new World();
  world.clockOffsetMs = options.clockOffsetMs ?? 0;
  world.missingPermissions = options.missingPermissions ?? [];
  const traffic: Traffic = {
    calls: [],
    refused: [],
    rateLimited: [],
    faults: [],
    routeFaults: new Map(),
    buckets: new Buckets(),
    downloads: new Downloads(world.watch),
    uploads: new StalledUploads(world.watch),
  };
  if (options.rateLimits) traffic.buckets.limits = RATE_LIMITS;
  const loopback = await serveOnLoopback((exchange) => answer(world, facts, traffic, exchange));
  world.origin = loopback.url;
  const url = loopback.url.replace("http", "ws");
  const facts = { socketUrl: url, contentIntent, inServer };
  const gateway = new Gateway(world, loopback.server, { url, contentIntent, heartbeatMs });
  return new DiscordEmulator(world, gateway, traffic, loopback);
}

/** Every member of a driver, but those for webhooks, invitations and chats that move. */
type FullDriver = Required<
  Omit<
    Driver,
    "moveChat" | "setWebhook" | "forge" | "failLater" | "dropsFileNames" | "invite" | "hasJoined"
  >
>;

export class DiscordEmulator implements FullDriver {
  readonly settings: { token: string; apiRoot: string };
  /** Every HTTP request, in order. */
  readonly calls: Call[];
  /** Those that were invalid. Faults and requests for deleted things are not among them. */
  readonly refused: Refused[];
  /** Those that were refused for going over an enforced rate limit. */
  readonly rateLimited: Call[];
  readonly world: World;
  readonly gateway: Gateway;
  readonly #traffic: Traffic;
  readonly #loopback: Loopback;
  #duplicate = false;

  constructor(world: World, gateway: Gateway, traffic: Traffic, loopback: Loopback) {
    this.settings = { token: TOKEN, apiRoot: `${loopback.url}/api` };
    this.calls = traffic.calls;
    this.refused = traffic.refused;
    this.world = world;
    this.gateway = gateway;
    this.rateLimited = traffic.rateLimited;
    this.#traffic = traffic;
    this.#loopback = loopback;
  }

  /** How many identified sockets are open now. `gateway.counts` has the totals. */
  get connections(): number {
    return this.gateway.connections;
  }

  get server(): Loopback["server"] {
    return this.#loopback.server;
  }

  user(n: number): string {
    return String(200_000_000_000_000_000n + BigInt(n));
  }

  direct(user: string): Place {
    return placeOf(this.world.directRoom(user));
  }

  group(kind: "text" | "announcement" | "voice" | "forum" = "text"): Place {
    return this.#addChat(kind);
  }

  /** A thread under a message, or else one that stands free. */
  async thread(group: Place, under?: MessageId): Promise<Place> {
    const parent = this.world.roomAt(group);
    return placeOf(this.world.addThread(parent, "A thread", parent.messages.get(under ?? "")));
  }

  threads(): { place: Place; name: string }[] {
    const threads = [...this.world.rooms.values()].filter((room) => room.parentId);
    return threads.map((room) => ({ place: placeOf(room), name: room.name }));
  }

  /** `fields` are stored with the message; `live` changes only the event. */
  async say(utterance: Utterance, fields: Partial<Message> = {}, live = {}): Promise<MessageId> {
    const { place, from, text, mention, replyTo, files = [] } = utterance;
    const room = this.world.roomAt(place);
    const attachments = files.map(({ voice, ...file }) => ({
      ...this.world.storeFile(room, file),
      ...(voice && { duration_secs: voice.durationMs / 1000, waveform: "AAAA" }),
    }));
    const message = this.world.addMessage(room, from, {
      content: contentOf(text, mention),
      attachments,
      ...(replyTo && { type: 19, message_reference: { message_id: replyTo, channel_id: room.id } }),
      ...fields,
    });
    this.world.announce(room, message, live);
    if (this.#duplicate) this.world.announce(room, message, live);
    this.#duplicate = false;
    this.#previewLink(room, message);
    return message.id;
  }

  async edit(place: Place, id: MessageId, text: string, { mention = false } = {}): Promise<void> {
    const [room, message] = this.#find(place, id);
    this.world.edit(room, message, { content: contentOf(text, mention), embeds: [] });
    if (this.#duplicate) this.world.update(room, message, {});
    this.#duplicate = false;
    this.#previewLink(room, message);
  }

  /** Pins a message, which updates it and posts a notice. */
  pin(place: Place, id: MessageId, from: string): void {
    const [room, message] = this.#find(place, id);
    this.world.update(room, message, { pinned: true });
    const message_reference = { message_id: id, channel_id: room.id };
    this.world.announce(room, this.world.addMessage(room, from, { type: 6, message_reference }));
  }

  async delete(place: Place, id: MessageId): Promise<void> {
    this.remove(place, id);
  }

  /** A moderator's bulk deletion. */
  purge(place: Place, ids: MessageId[]): void {
    this.world.removeMessages(this.world.roomAt(place), ...ids);
  }

  async react(place: Place, id: MessageId, emoji: string, from: string): Promise<void> {
    this.world.announceReaction(...this.#find(place, id), emoji, from);
  }

  reactions(): SeenReaction[] {
    return [...this.world.reactions];
  }

  async press(seen: SeenMessage, label: string, from: string): Promise<void> {
    const message = this.world.roomAt(seen.place).messages.get(seen.id);
    const buttons = message?.components.flatMap((row) => row.components) ?? [];
    const button = buttons.find((each) => each.label === label);
    if (!button) throw new Error(`The message has no button "${label}"`);
    const data = { component_type: 2, custom_id: button.custom_id };
    this.#interact(seen.place, from, { type: 3, message, data });
  }

  /** Sends a slash command, and gives the id that the plugin will report for it. */
  async command(
    place: Place,
    from: string,
    name: string,
    argument?: string,
    fields = {},
  ): Promise<MessageId> {
    const option = this.world.commands.find((each) => each.name === name)?.options?.[0]?.name;
    const options = argument ? [{ type: 3, name: option ?? "text", value: argument }] : undefined;
    return this.#interact(place, from, { type: 2, data: { type: 1, name, options }, ...fields });
  }

  /** Chooses an entry of a message's own menu, and gives the id that the plugin will report for it. */
  async chooseFromMenu(
    place: Place,
    id: MessageId,
    label: string,
    from: string,
  ): Promise<MessageId> {
    if (!this.world.commands.some(({ type, name }) => type === 3 && name === label)) {
      throw new Error(`A message's menu has no entry "${label}"`);
    }
    const resolved = { messages: { [id]: this.world.messageJson(this.#find(place, id)[1]) } };
    const data = { type: 3, name: label, target_id: id, resolved };
    return this.#interact(place, from, { type: 2, data });
  }

  messages(): SeenMessage[] {
    return [...this.world.seen.values()];
  }

  until<T>(check: () => T | undefined | null | false): Promise<T> {
    return this.world.watch.until(check);
  }

  remove(place: Place, messageId: MessageId): void {
    this.world.removeMessages(this.world.roomAt(place), messageId);
  }

  failNext(...faults: Fault[]): void {
    this.#traffic.faults.push(...faults);
  }

  /** Like `failNext`, for one route, such as `POST /channels/:id/threads`. */
  failRoute(route: string, ...faults: Fault[]): void {
    this.#traffic.routeFaults.set(route, faults);
  }

  /** Switches on Discord's rate limits. `changes` replaces the limits of some routes. */
  enforceRateLimits(changes?: Record<string, RateLimit>): void {
    this.#traffic.buckets.limits = { ...RATE_LIMITS, ...changes };
  }

  /** Stalls each later download. With false, completes those that wait. */
  stallDownloads(on = true): void {
    this.#traffic.downloads.stall(on);
  }

  /** How many downloads wait in the middle of a file now. */
  get stalledDownloads(): number {
    return this.#traffic.downloads.stalled;
  }

  /** Leaves each later upload unanswered and unposted. With false, completes those that wait. */
  stallUploads(on = true): void {
    this.#traffic.uploads.stall(on);
  }

  /** How many stalled uploads the bot is still waiting for. */
  stalledUploads(): number {
    return this.#traffic.uploads.count;
  }

  /** The next `say` or `edit` is dispatched twice. */
  duplicateNext(): void {
    this.#duplicate = true;
  }

  /** Cuts every socket, or closes it with a code. Its session can be resumed. */
  dropConnections(code?: number): void {
    this.gateway.drop(code);
  }

  /** Drops every socket, and each new one once it is ready, until called with false. */
  killSockets(on = true): void {
    this.gateway.killing = on ? "on-ready" : undefined;
    if (on) this.gateway.drop();
  }

  close(): Promise<void> {
    return this.#loopback.close();
  }

  #find(place: Place, id: MessageId): [Room, Message] {
    const room = this.world.roomAt(place);
    const message = room.messages.get(id);
    if (!message) throw new Error(`No such message: ${id}`);
    return [room, message];
  }

  /** Discord adds a link's preview in an update of its own. */
  #previewLink(room: Room, message: Message): void {
    const url = /https?:\/\/\S+/.exec(message.content)?.[0];
    if (!url || message.embeds.length > 0) return;
    this.world.update(room, message, { embeds: [{ type: "link", url }] });
  }

  #addChat(kind: keyof typeof ROOM_TYPES): Place {
    return placeOf(this.world.addRoom({ type: ROOM_TYPES[kind], name: kind }));
  }

  #interact(place: Place, from: string, fields: object): string {
    const room = this.world.roomAt(place);
    const id = this.world.nextId();
    const token = `interaction-token-${id}`;
    const user = userOf(from);
    this.world.interactions.set(id, { token, at: this.world.now(), room, followUps: [] });
    this.world.dispatch("INTERACTION_CREATE", {
      id,
      token,
      application_id: APPLICATION_ID,
      channel: roomJson(room),
      app_permissions: room.type === ROOM_TYPES.dm ? DM_PERMISSIONS : this.world.permissions(),
      ...guildOf(room),
      ...(room.type === ROOM_TYPES.dm ? { user } : { member: this.world.member(from) }),
      ...fields,
    });
    return id;
  }
}
