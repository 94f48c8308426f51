import { readdirSync } from "node:fs";
import { basename, join } from "node:path";

/** The default export of each file in a folder beside this one, with the file's name. */
export function loadFolder<T>(folder: string): Promise<[name: string, value: T][]> {
  const dir = join(import.meta.dirname, folder);
  return Promise.all(
    readdirSync(dir)
      .sort()
      .map(async (file): Promise<[string, T]> => {
        const module = await import(join(dir, file));
        return [basename(file, ".ts"), module.default];
      }),
  );
}
