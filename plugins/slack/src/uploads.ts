/**
 * Sends files. Slack posts a file's message some time after the upload, and takes no metadata for it.
 * So the plugin waits for the message, and knows a lost upload by its file's id, or name and size.
 */
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ChannelContext,
  DeliveryError,
  type MessageId,
  type OutboundFile,
  type OutboundPart,
} from "@forkline/sdk";
import { WebClient } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import { toCaptionBlocks } from "./blocks.ts";
import { clientOptions } from "./client.ts";
import type { Settings } from "./config.ts";
import type { SlackFile } from "./content.ts";
import type { Directory } from "./directory.ts";
import { THREAD_UNAVAILABLE_CODES } from "./error-codes.ts";
import { httpFailure, ignoring, toDeliveryError } from "./errors.ts";
import { isOwn } from "./inbound.ts";
import { decodeText } from "./markup.ts";
import { readAfter } from "./references.ts";
import { toTs } from "./timestamps.ts";

type FilePart = OutboundPart & { file: OutboundFile };

/** How long `send` waits for a file's message, unless the host aborts first. */
const SEND_WAIT_MS = 120_000;
/** How long `find` waits for it. The host gives the whole call 30 seconds. */
const FIND_WAIT_MS = 15_000;
const LONGEST_POLL_MS = 2000;
/** How far Slack's clock may be behind ours. With more, an earlier file could pass for a lost one. */
const CLOCK_SKEW_MS = 2000;
const FILE_GONE_CODES = ["file_not_found", "file_deleted"];

export class Uploads {
  readonly #context: ChannelContext<Settings>;
  readonly #web: WebClient;
  readonly #directory: Directory;
  /** The id of the file that was last uploaded for each part, by the part's key. */
  readonly #fileIds = new LRUCache<string, string>({ max: 1000 });

  constructor(context: ChannelContext<Settings>, web: WebClient, directory: Directory) {
    this.#context = context;
    this.#web = web;
    this.#directory = directory;
  }

  /** Resolves only once the message is there, so that the next part cannot overtake it. */
  async send(part: FilePart, bytes: Uint8Array, signal: AbortSignal): Promise<MessageId> {
    const web = this.#clientUntil(signal);
    const upload = (root?: string): Promise<string> => this.#upload(web, part, root, bytes, signal);
    const { threadId, chatId } = part.place;
    // An upload can be completed only once, so a file whose thread is unavailable goes up again.
    const inThread =
      threadId && (await upload(threadId).catch(ignoring(...THREAD_UNAVAILABLE_CODES)));
    const fileId = inThread || (await upload());
    const ts = await awaitMessage(web, fileId, chatId, SEND_WAIT_MS, signal).catch((cause) => {
      // Any other kind of failure would make the host upload the file again without looking for it.
      throw new DeliveryError("unknown", toDeliveryError(cause).message, { cause });
    });
    if (!ts) throw new DeliveryError("unknown", `Slack has not posted ${part.file.name}`);
    return ts;
  }

  async find(part: FilePart, since: number): Promise<MessageId | undefined> {
    const oldest = since - CLOCK_SKEW_MS;
    const knownId = this.#fileIds.get(part.key);
    // The list is read before the history, so that a file that is posted between the two is found.
    const fileId = knownId ?? (await this.#findUnposted(part.file, oldest));
    if (!fileId) return this.#findPosted(part, oldest);
    this.#fileIds.set(part.key, fileId);
    const ts = await awaitMessage(this.#web, fileId, part.place.chatId, FIND_WAIT_MS);
    // The host will send the file again, so this copy must not turn up later.
    if (!ts) await this.#web.files.delete({ file: fileId }).catch(ignoring(...FILE_GONE_CODES));
    return ts;
  }

  async #upload(
    web: WebClient,
    { key, place, file, content, buttons }: FilePart,
    root: string | undefined,
    bytes: Uint8Array,
    signal: AbortSignal,
  ): Promise<string> {
    const { upload_url: url, file_id: id } = await web.files.getUploadURLExternal({
      filename: file.name,
      length: bytes.length,
    });
    if (!url || !id) throw new DeliveryError("not-sent", "Slack gave no address for the upload");
    this.#fileIds.set(key, id);
    const response = await fetch(url, { method: "POST", body: bytes, signal });
    await response.body?.cancel();
    if (!response.ok) throw httpFailure(response.status);
    const blocks = toCaptionBlocks(content, buttons);
    await web.files.completeUploadExternal({
      files: [{ id, title: file.name }],
      ...(root ? { channel_id: place.chatId, thread_ts: root } : { channel_id: place.chatId }),
      ...(blocks.length > 0 && { blocks }),
    });
    return id;
  }

  /** The id of a file that an earlier run of the gateway uploaded, and that Slack is still scanning. */
  async #findUnposted(file: OutboundFile, oldest: number): Promise<string | undefined> {
    const { userId } = await this.#directory.self();
    const query = { user: userId, ts_from: String(Math.floor(oldest / 1000)) };
    const { files = [] } = await this.#web.files.list(query);
    return files.find((listed) => {
      const { channels = [], groups = [], ims = [] } = listed;
      return [...channels, ...groups, ...ims].length === 0 && this.#mayBe(file, listed);
    })?.id;
  }

  /** Finds the newest file that fits. Also searches the top level, where a file goes when its thread is unavailable. */
  async #findPosted({ key, place, file }: FilePart, oldest: number): Promise<string | undefined> {
    const self = await this.#directory.self();
    for (const threadId of new Set([place.threadId, undefined])) {
      const messages = await readAfter(this.#web, { ...place, threadId }, toTs(oldest * 1000));
      for (const message of messages.filter((each) => isOwn(each, self)).reverse()) {
        const copy = message.files?.find((posted) => this.#mayBe(file, posted));
        if (!copy) continue;
        this.#fileIds.set(key, copy.id);
        return message.ts;
      }
    }
    return undefined;
  }

  /** Slack may change a file's name, but keeps its title. Another part's file never counts. */
  #mayBe({ name, size }: OutboundFile, { id, title = "", size: found }: SlackFile): boolean {
    const hasName = title === name || decodeText(title, new Map()) === name;
    return hasName && found === size && !this.#fileIds.find((taken) => taken === id);
  }

  /** Slack's client takes no signal for a call, so each upload has a client whose `fetch` adds it. */
  #clientUntil(signal: AbortSignal): WebClient {
    const { settings, log } = this.#context;
    return new WebClient(settings.botToken, {
      ...clientOptions(settings.apiRoot, log),
      fetch: (url, init) =>
        fetch(url, { ...init, signal: AbortSignal.any([signal, init?.signal ?? signal]) }),
    });
  }
}

/** The `ts` of a file's message in a chat. Undefined if the file is gone, or not posted in time. */
async function awaitMessage(
  web: WebClient,
  fileId: string,
  chatId: string,
  waitMs: number,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const deadline = Date.now() + waitMs;
  for (let pause = 100; Date.now() < deadline; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
    const answer = await web.files.info({ file: fileId }).catch(ignoring(...FILE_GONE_CODES));
    if (!answer) return undefined;
    const { shares } = answer.file ?? {};
    const ts = (shares?.public?.[chatId] ?? shares?.private?.[chatId])?.[0]?.ts;
    if (ts) return ts;
    await sleep(pause, undefined, { signal });
  }
  return undefined;
}
