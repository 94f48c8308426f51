export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

const KB = 1024;

/** In the units of the config, where 1 MB is 1,024 KB. */
export function formatSize(bytes: number): string {
  if (bytes < KB) return `${bytes} B`;
  return bytes < KB * KB ? `${Math.round(bytes / KB)} KB` : `${+(bytes / KB / KB).toFixed(1)} MB`;
}
