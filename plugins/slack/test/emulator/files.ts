/** The three steps of an upload, and the scan after which Slack posts the file. */
import { extname } from "node:path/posix";
import type { SeenFile } from "@forkline/testkit";
import { type Content, demand, type Params, parseJson, Refusal, readContent } from "./content.ts";
import type { Backend } from "./methods.ts";
import { BOT, type Chat } from "./workspace.ts";

/** Slack ignores the type of the upload's request, and finds a file's type itself. */
const MEDIA_TYPES: Record<string, string> = {
  ".csv": "text/csv",
  ".gif": "image/gif",
  ".html": "text/html",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".md": "text/markdown",
  ".ogg": "audio/ogg",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".txt": "text/plain",
  ".webp": "image/webp",
};

interface Upload {
  name: string;
  length: number;
  created: number;
  bytes?: Uint8Array;
  title?: string;
  completed?: boolean;
  share?: { chat: Chat; ts: string };
}

/** The bot's files. */
export class Uploads {
  readonly #backend: Backend;
  readonly #uploads = new Map<string, Upload>();
  /** While set, each completed upload waits here to be posted. */
  #scans: (() => void)[] | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Keeps each later file from being posted. With false, posts those that wait. */
  holdScans(on: boolean): void {
    for (const post of on ? [] : (this.#scans ?? [])) post();
    this.#scans = on ? (this.#scans ?? []) : undefined;
  }

  begin({ filename: name = "", length }: Params): string {
    demand(name && Number(length) > 0, "invalid_arguments");
    const id = `F0BOT${this.#uploads.size + 1}`;
    this.#uploads.set(id, { name, length: Number(length), created: Math.floor(Date.now() / 1000) });
    return id;
  }

  /** Returns false if the upload was not begun, or with another length. */
  receive(id: string, bytes: Uint8Array): boolean {
    const upload = this.#uploads.get(id);
    if (upload?.length !== bytes.length) return false;
    upload.bytes = bytes;
    return true;
  }

  complete(chat: Chat, params: Params): object {
    const [listed] = parseJson<Params[]>(params.files ?? "", "invalid_arguments");
    const { id = "", title } = listed ?? {};
    const upload = this.#uploads.get(id);
    if (!upload?.bytes || upload.completed) throw new Refusal("file_not_found");
    const { initial_comment: text, blocks, thread_ts } = params;
    const content: Content =
      text || blocks
        ? readContent(text ? { text } : { blocks })
        : { text: "", blocks: [], buttons: [], pinged: false };
    const { name, bytes } = upload;
    const mediaType = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    const shownAs: SeenFile["shownAs"] = mediaType.startsWith("image/") ? "image" : "document";
    const { workspace } = this.#backend;
    Object.assign(upload, { completed: true, title });
    workspace.files.set(id, { name, mediaType, bytes });
    const post = (): void => {
      if (!workspace.files.has(id)) return;
      const files = [{ ...this.#backend.describeFile(id), title }];
      const fields = { subtype: "file_share", text: content.text, blocks: content.blocks, files };
      const message = workspace.add(chat, { user: BOT.user, thread_ts, ...fields });
      upload.share = { chat, ts: message.ts };
      const seen = { name, mediaType, bytes, shownAs };
      this.#backend.posted(chat, message, { ...content, files: [seen] });
    };
    // The answer never names the message, which comes after it.
    if (this.#scans) this.#scans.push(post);
    else setImmediate(post);
    return { files: [{ id, title }] };
  }

  /** What `files.info` and `files.list` add for a file of the bot's. */
  describe(id: string): object {
    const { title, created, share } = this.#uploads.get(id) ?? {};
    const described = { title, created, channels: [], groups: [], ims: [], shares: {} };
    if (!share) return described;
    const { chat, ts } = share;
    const list = { channel: "channels", im: "ims", group: "groups", mpim: "groups" }[chat.kind];
    const shares = { [chat.kind === "channel" ? "public" : "private"]: { [chat.id]: [{ ts }] } };
    return { ...described, [list]: [chat.id], shares };
  }

  /** The ids of the completed files that were begun at or after a time, in seconds. */
  idsSince(seconds: number): string[] {
    return [...this.#uploads]
      .filter(([id, { created }]) => created >= seconds && this.#backend.workspace.files.has(id))
      .map(([id]) => id);
  }
}
