/** The Files API: uploads, their expiry, and the blocks of a request that name one. */
import type { Exchange } from "../../../testkit/src/loopback.ts";
import type { UploadedFile } from "./types.ts";
import { ApiError, type Block, type Body, checkRule } from "./wire.ts";

const LIFETIME_SECONDS = { least: 3600, most: 7_776_000 };
const FORBIDDEN_IN_NAME = /[<>:"|?*\\/\p{Cc}]/u;

/** An error that is the server's state, and no fault of the request. */
export class Unavailable extends ApiError {}

export async function readUpload({ request, body }: Exchange, id: string): Promise<UploadedFile> {
  const headers = { "content-type": request.headers["content-type"] ?? "" };
  const form = await new Response(new Uint8Array(body), { headers }).formData().catch(() => {});
  const file = form?.get("file");
  checkRule(file instanceof Blob && file.size > 0, "file: Field required");
  checkRule(!FORBIDDEN_IN_NAME.test(file.name), "filename: contains forbidden characters");
  const seconds = Number(form?.get("expires_in_seconds") ?? Infinity);
  checkRule(
    seconds === Infinity || (seconds >= LIFETIME_SECONDS.least && seconds <= LIFETIME_SECONDS.most),
    "expires_in_seconds: must be between 3600 and 7776000",
  );
  const bytes = Buffer.from(await file.arrayBuffer());
  return {
    id,
    name: file.name,
    mediaType: file.type,
    bytes,
    expiresAt: Date.now() + seconds * 1000,
  };
}

export const fileMetadata = ({ id, name, mediaType, bytes, expiresAt }: UploadedFile): object => ({
  id,
  type: "file",
  filename: name,
  mime_type: mediaType,
  size_bytes: bytes.length,
  expires_at: expiresAt === Infinity ? null : new Date(expiresAt).toISOString(),
});

/** Answers for a file's metadata, or with `/content` for its bytes. */
export function answerFile({ url, json, response }: Exchange, files: UploadedFile[]): void {
  const [id, content] = url.pathname.split("/").slice(3);
  const file = files.find((candidate) => candidate.id === id);
  if (!file) throw new Unavailable(404, `File not found: ${id}`);
  if (!content) return void json(200, fileMetadata(file));
  if (!file.isDownloadable)
    throw new ApiError(400, "File is not downloadable", "file_not_downloadable");
  response.writeHead(200, { "content-type": file.mediaType }).end(file.bytes);
}

function fillSource(block: Block, files: UploadedFile[]): void {
  const id = block.source?.file_id;
  const file = files.find((candidate) => candidate.id === id);
  if (!file) throw new Unavailable(404, `File not found: ${id}`);
  if (file.expiresAt <= Date.now())
    throw new Unavailable(404, `File ${id} has expired`, "file_expired");
  const { mediaType, bytes } = file;
  const fitting = block.type === "image" ? /^image\// : /^(application\/pdf|text\/plain)$/;
  checkRule(fitting.test(mediaType), `A file of the type ${mediaType} cannot be a ${block.type}`);
  const type = mediaType === "text/plain" ? "text" : "base64";
  const data = bytes.toString(type === "text" ? "utf8" : "base64");
  block.source = { type, file_id: id, media_type: mediaType, data };
}

/** Puts each uploaded file's content into the block that names it, as the model gets it. */
export function fillInFiles({ messages }: Body, files: UploadedFile[]): void {
  const visit = ({ content }: Pick<Block, "content">): void => {
    for (const block of Array.isArray(content) ? content : []) {
      if (block.source?.type === "file") fillSource(block, files);
      else visit(block);
    }
  };
  if (Array.isArray(messages)) messages.forEach(visit);
}
