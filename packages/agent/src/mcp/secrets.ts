import type { McpServerConfig } from "./types.ts";

/** Shorter values, such as `true` or `Bearer`, are settings and would match ordinary words. */
const SHORTEST_SECRET = 8;

/** Hosted servers often carry their key in the path or the query. */
function piecesOf(url: string): string[] {
  const { pathname, search, searchParams } = new URL(url);
  const asWritten = search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  return [url, ...pathname.split("/"), ...searchParams.values(), ...asWritten];
}

/** An error can repeat a server's address, headers or environment, and the model reads errors. */
export function withoutSecrets(text: string, config: McpServerConfig): string {
  const values =
    "url" in config
      ? [
          ...piecesOf(config.url),
          ...Object.values(config.headers ?? {}).flatMap((value) => value.split(" ")),
        ]
      : Object.values(config.env ?? {});
  return values
    .filter((value) => value.length >= SHORTEST_SECRET)
    .reduce((safe, value) => safe.replaceAll(value, "[hidden]"), text);
}
