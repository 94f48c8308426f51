import { blocksIn, lastTurn } from "./support.ts";

export const MB = 1024 * 1024;

export const file = (name: string, mediaType: string, content: string, size = 0) => {
  const start = Buffer.from(content, "latin1");
  return { name, mediaType, bytes: Buffer.concat([start], Math.max(size, start.length)) };
};

export const png = (name: string, size?: number) =>
  file(`${name}.png`, "image/png", `\x89PNG\r\n\x1a\n${name}`, size);
export const jpeg = (name: string) => file(`${name}.jpg`, "image/jpeg", `\xff\xd8\xff${name}`);
export const pdf = (name: string, size?: number) =>
  file(`${name}.pdf`, "application/pdf", `%PDF-1.7 ${name}`, size);

const short = (mediaType: string, bytes: Buffer) =>
  `${mediaType}, ${bytes.length} bytes: ${bytes.toString("latin1", 0, 60).replaceAll("\0", "")}`;

/** Files in a form that is short enough to compare and to read. */
export const described = (files) => files.map(({ mediaType, bytes }) => short(mediaType, bytes));

/** The files of the last request, in that form. */
export const filesSent = (world) =>
  blocksIn(lastTurn(world), "image", "document").map(({ source }) =>
    short(source.media_type, Buffer.from(source.data, source.type === "text" ? "utf8" : "base64")),
  );
