import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** The files in the data directory whose raw bytes hold one of these words, each with its words. */
export function traces(dataDir: string, ...words: string[]): string[] {
  return readdirSync(dataDir, { recursive: true, encoding: "utf8" }).flatMap((name) => {
    const file = join(dataDir, name);
    if (!statSync(file).isFile() || name.endsWith(".bak")) return [];
    const text = readFileSync(file, "latin1").toLowerCase();
    return words.filter((word) => text.includes(word)).map((word) => `${name}: ${word}`);
  });
}

export const textFile = (word: string, times = 1) => ({
  files: [
    { name: `${word}.txt`, mediaType: "text/plain", bytes: Buffer.from(`${word} `.repeat(times)) },
  ],
});

/** Titles and summaries repeat each marked word that they are about, as a model's would. */
export const repeatMarks = (model) =>
  model.respondWith(({ purpose, text }) =>
    purpose === "turn" ? undefined : `On ${[...new Set(text.match(/\b(zq|xj)[a-z]+/g))].join(" ")}`,
  );
