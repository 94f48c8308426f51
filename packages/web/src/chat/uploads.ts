/**
 * The files of the draft and of unsent messages. Their bytes are in IndexedDB, since session storage
 * holds a few megabytes only. Where IndexedDB is off or full, they last while the page is open.
 */
import type { Upload } from "@forkline/plugin-webchat/protocol";
import { createStore, delMany, entries, get, set } from "idb-keyval";
import { formatSize, newId } from "./text.ts";

export interface Attached {
  id: string;
  name: string;
  mediaType: string;
  size: number;
  voice?: boolean;
}

const MOST_FILES = 10;
/** A tab that is closed leaves its files behind. */
const KEPT_MS = 7 * 24 * 3600_000;

const stored = createStore("forkline", "files");
const blobs = new Map<string, Blob>();

/** Storage that is off throws at once, and storage that is full rejects. */
async function tryStorage<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

export function keepFile(file: File, voice?: boolean): Attached {
  const id = newId();
  blobs.set(id, file);
  void tryStorage(() => set(id, { blob: file, at: Date.now() }, stored));
  return { id, name: file.name, mediaType: file.type, size: file.size, voice };
}

export async function blobOf({ id, name }: Attached): Promise<Blob> {
  const blob = blobs.get(id) ?? (await tryStorage(() => get<{ blob: Blob }>(id, stored)))?.blob;
  if (!blob) throw new Error(`The browser did not keep “${name}”. Attach it again.`);
  return blob;
}

export function forgetFiles(files: Pick<Attached, "id">[] = []): void {
  const ids = files.map(({ id }) => id);
  for (const id of ids) blobs.delete(id);
  if (ids.length > 0) void tryStorage(() => delMany(ids, stored));
}

export async function forgetOldFiles(): Promise<void> {
  const all = (await tryStorage(() => entries<string, { at: number }>(stored))) ?? [];
  forgetFiles(all.flatMap(([id, { at }]) => (at < Date.now() - KEPT_MS ? { id } : [])));
}

export async function readUpload(file: Attached): Promise<Upload> {
  const { name, mediaType, voice } = file;
  const blob = await blobOf(file);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`“${name}” could not be read. Attach it again.`));
    reader.onload = () => {
      const base64 = String(reader.result).split(";base64,").at(1) ?? "";
      resolve({ name, mediaType, voice, base64 });
    };
    reader.readAsDataURL(blob);
  });
}

/** Why a file cannot join those of a message, if it cannot. */
export function whyNotAttach(
  file: File,
  others: Attached[],
  mostBytes: number,
): string | undefined {
  const [name, size, limit] = [file.name, formatSize(file.size), formatSize(mostBytes)];
  if (file.size > mostBytes) {
    return `${name} is too large (${size}). The limit is ${limit} (limits.attachmentBytes).`;
  }
  const next = "Send it in the next one.";
  if (others.length >= MOST_FILES) {
    return `${name} was not attached, since a message takes ${MOST_FILES} files. ${next}`;
  }
  if (others.reduce((sum, other) => sum + other.size, file.size) <= mostBytes) return undefined;
  return `${name} (${size}) was not attached, since a message takes ${limit} of files. ${next}`;
}
