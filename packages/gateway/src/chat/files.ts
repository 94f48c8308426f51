/** The files of a page's messages: how they are listed, and their bytes. */
import {
  type FileBlock,
  filesIn,
  type MessageLink,
  messageKey,
  type PersonAt,
  type StoreReader,
  scopeOf,
} from "@forkline/core";
import { isInChat, type PageReader } from "./reader.ts";
import type { FileView } from "./views.ts";

const pathOf = (...steps: (string | number)[]): string =>
  ["chat", ...steps].map(encodeURIComponent).join("/");

function refusal({ conversation }: PageReader, fileId = ""): string | undefined {
  const refused = Object.entries(conversation?.refusedFiles ?? {});
  const [model] = refused.find(([, ids]) => ids.includes(fileId)) ?? [];
  return model && `was refused by ${model}.`;
}

/** Files as the model has them. Those of a waiting message have no entry to be fetched through. */
export const entryFiles = (reader: PageReader, files: FileBlock[], entryId?: string): FileView[] =>
  files.map(({ id, name, mediaType, size }) => ({
    name,
    mediaType,
    size,
    path: reader.chat && entryId && pathOf("entries", entryId, "files", id),
    leftOut: refusal(reader, id),
  }));

/** The files of a message in the web chat, as they were sent. Undefined if its link has none. */
export function linkFiles(reader: PageReader, link?: MessageLink): FileView[] | undefined {
  if (!link || !isInChat(reader, link)) return undefined;
  const { messageId, copy, uploads, readings = [] } = link;
  if (copy?.file) {
    const { name, mediaType, size } = copy.file;
    return [{ name, mediaType, size, path: pathOf("messages", messageId, "file") }];
  }
  return uploads?.map(({ id, name, mediaType, size }, index) => ({
    name,
    mediaType,
    size,
    path: id && pathOf("messages", messageId, "files", index),
    leftOut: readings[index]?.leftOut ?? refusal(reader, readings[index]?.fileId),
  }));
}

/** For a message whose files are not stored, or not yet. */
export const namedFiles = (names: string[] | undefined): FileView[] | undefined =>
  names?.map((name) => ({ name, mediaType: "", size: 0 }));

export async function uploadedBytes(
  store: StoreReader,
  chat: PersonAt,
  messageId: string,
  index: number,
): Promise<Uint8Array | undefined> {
  const id = (await store.get("links", messageKey(chat, messageId)))?.uploads?.[index]?.id;
  return id ? store.readFile(id) : undefined;
}

/** Returns undefined unless the entry holds that file, and is in one of the chat's own conversations. */
export async function entryBytes(
  store: StoreReader,
  chat: PersonAt,
  entryId: string,
  fileId: string,
): Promise<Uint8Array | undefined> {
  const entry = await store.get("entries", entryId);
  if (!entry || !filesIn(entry).some(({ id }) => id === fileId)) return undefined;
  const conversation = await store.get("conversations", entry.conversationId);
  return conversation?.scope === scopeOf(chat) ? store.readFile(fileId) : undefined;
}
