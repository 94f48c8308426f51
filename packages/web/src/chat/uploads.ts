import type { Upload } from "@forkline/plugin-webchat/protocol";

export const MOST_FILES = 10;

export function readUpload(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`“${file.name}” could not be read.`));
    reader.onload = () => {
      const base64 = String(reader.result).split(";base64,").at(1) ?? "";
      resolve({ name: file.name, mediaType: file.type, base64 });
    };
    reader.readAsDataURL(file);
  });
}

/** Why these files cannot go in one message, if they cannot. */
export function problemWith(files: File[], mostBytes: number): string | undefined {
  if (files.length > MOST_FILES) return `A message takes ${MOST_FILES} files at most.`;
  if (files.reduce((sum, { size }) => sum + size, 0) <= mostBytes) return undefined;
  const megabytes = Number((mostBytes / 1024 / 1024).toPrecision(2));
  return `The files of one message may come to ${megabytes} MB (limits.attachmentBytes).`;
}
