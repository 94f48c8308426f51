/** A large file is uploaded to the provider once, and later requests only name that copy. */

import type { ModelRuntime } from "../../kernel/context.ts";
import { put, remove } from "../../ports/changes.ts";
import { type Model, ModelError } from "../../ports/model.ts";
import type { FileBlock, Upload } from "../../records/content.ts";
import { digest } from "../../support/ids.ts";
import { DAY, HOUR } from "../../support/time.ts";
import { withTimeout } from "../../support/wait.ts";
import { copyKey } from "./files.ts";

/** A smaller file goes inside each request, which costs less than a call of its own. */
const LARGEST_INLINE_FILE = 64 * 1024;
/** The provider deletes its copy after this time. A conversation that goes on uploads it again. */
const UPLOAD_LIFETIME = 7 * DAY;
/** A copy counts as expired this much earlier, so that it cannot expire during a turn. */
const EXPIRY_MARGIN = HOUR;
const DELETE_TIMEOUT = 10_000;

/** How one request gets its files to the model. */
export interface FileTransfer {
  /** The size of the files whose bytes have to be read. */
  bytesToRead: number;
  /** Uploads what is missing. Gives the provider's ids by `copyKey`; any other file goes inline. */
  upload(): Promise<Map<string, string>>;
}

interface FilesToSend {
  provider: Model;
  files: FileBlock[];
  signal: AbortSignal;
}

/** The provider's copies of one request's files. */
class Copies implements FileTransfer {
  readonly #runtime: ModelRuntime;
  readonly #provider: Model;
  readonly #files: FileBlock[];
  readonly #signal: AbortSignal;
  /** By `copyKey`. */
  readonly #rows = new Map<string, Upload>();

  constructor(runtime: ModelRuntime, { provider, files, signal }: FilesToSend) {
    this.#provider = provider;
    this.#runtime = runtime;
    this.#files = files;
    this.#signal = signal;
  }

  get ids(): Map<string, string> {
    return new Map(
      [...this.#rows].flatMap(([fileId, { uploadId }]) => (uploadId ? [[fileId, uploadId]] : [])),
    );
  }

  get bytesToRead(): number {
    const { ids } = this;
    return totalSize(this.#files.filter((file) => !ids.has(copyKey(file))));
  }

  async load(): Promise<void> {
    const { store, now } = this.#runtime;
    for (const file of this.#files.filter(needsCopy)) {
      const row = await store.get("uploads", this.#rowId(copyKey(file)));
      if (row && row.at > now()) this.#rows.set(copyKey(file), row);
    }
  }

  async upload(): Promise<Map<string, string>> {
    const { store, now } = this.#runtime;
    const model = this.#provider;
    for (const file of this.#files.filter(needsCopy)) {
      const { id, mediaType, forSandbox, name } = file;
      if (this.#rows.has(copyKey(file)) || !model.files?.isAvailable()) continue;
      const bytes = await store.readFile(id);
      if (!bytes) continue;
      const uploadId = await model.files
        .upload({ mediaType, bytes, name: forSandbox && name }, UPLOAD_LIFETIME, this.#signal)
        .catch((error: unknown) => {
          this.#signal.throwIfAborted();
          this.#runtime.log.warn({ error }, "A file goes inside the request, as its upload failed");
        });
      if (uploadId)
        await this.#remember(copyKey(file), uploadId, now() + UPLOAD_LIFETIME - EXPIRY_MARGIN);
    }
    return this.ids;
  }

  /** Makes the next `upload` send the files again. */
  async forget(): Promise<void> {
    const removals = [...this.#rows.values()].map(({ id }) => remove("uploads", id));
    this.#rows.clear();
    await this.#runtime.commit(removals, { repeatable: true });
  }

  /** Makes these files go inline for a day. */
  async markUnusable(): Promise<void> {
    const until = this.#runtime.now() + DAY;
    for (const fileId of this.ids.keys()) await this.#remember(fileId, undefined, until);
  }

  #rowId(fileId: string): string {
    return digest(this.#provider.files?.account, fileId);
  }

  async #remember(fileId: string, uploadId: string | undefined, at: number): Promise<void> {
    const row = { id: this.#rowId(fileId), uploadId, at };
    this.#rows.set(fileId, row);
    await this.#runtime.commit([put("uploads", row)], { repeatable: true });
  }
}

const needsCopy = ({ size, forSandbox }: FileBlock): boolean =>
  forSandbox ?? size > LARGEST_INLINE_FILE;

const totalSize = (files: FileBlock[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** Servers word a missing or unusable copy in many ways, so any refusal may be about one. */
const isRefusal = (error: unknown): boolean =>
  error instanceof ModelError &&
  (error.kind === "rejected" || error.kind === "attachment") &&
  (!error.rejectsAll || error.isUnknownModel);

/**
 * Makes a request with the provider's copies of its files. If that is refused, it is made with new
 * copies, since old ones may be gone, and last with the files inline. So a refusal that comes out of
 * here is never about a copy.
 */
export async function withUploads<T>(
  runtime: ModelRuntime,
  request: FilesToSend,
  send: (transfer: FileTransfer) => Promise<T>,
): Promise<T> {
  const inline = { bytesToRead: totalSize(request.files), upload: async () => new Map() };
  if (!request.provider.files || runtime.config().model.uploadFiles === false) return send(inline);

  const copies = new Copies(runtime, request);
  await copies.load();
  for (let mayBeGone = copies.ids.size > 0; ; mayBeGone = false) {
    try {
      return await send(copies);
    } catch (error) {
      if (!isRefusal(error) || copies.ids.size === 0) throw error;
    }
    if (!mayBeGone) break;
    await copies.forget();
  }
  const reply = await send(inline);
  await copies.markUnusable();
  return reply;
}

/** Has every provider delete its copies of these files. Returns how many copies were kept. */
export async function deleteUploads(runtime: ModelRuntime, fileIds: string[]): Promise<number> {
  const { store, model, providers, signal, log } = runtime;
  const stores = [model, ...(providers?.values() ?? [])].flatMap(({ files }) => files ?? []);
  let kept = 0;
  for (const files of stores) {
    for (const key of fileIds.flatMap((id) => [id, copyKey({ id, forSandbox: true })])) {
      const row = await store.get("uploads", digest(files.account, key));
      if (!row?.uploadId) continue;
      const { id, uploadId } = row;
      try {
        await withTimeout(DELETE_TIMEOUT, signal, (stop) => files.delete?.(uploadId, stop));
        await runtime.commit([remove("uploads", id)], { repeatable: true });
      } catch (error) {
        signal.throwIfAborted();
        log.warn({ error }, "The provider keeps its copy of an erased file until that expires");
        kept += 1;
      }
    }
  }
  return kept;
}
