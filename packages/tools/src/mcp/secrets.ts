import type { McpServerConfig } from "./types.ts";

/** Shorter values, such as `true` or `Bearer`, are settings and would match ordinary words. */
const MIN_SECRET_LENGTH = 8;

/** The values that may be secret in a server's address, headers or environment. */
export function secretsOf(config: McpServerConfig): string[] {
  const values =
    "url" in config
      ? [
          ...partsOfUrl(config.url),
          ...Object.values(config.headers ?? {}).flatMap((value) => value.split(" ")),
        ]
      : Object.values(config.env ?? {});
  return values.filter((value) => value.length >= MIN_SECRET_LENGTH);
}

/** Hosted servers often carry their key in the path or the query. */
function partsOfUrl(url: string): string[] {
  const { pathname, search, searchParams } = new URL(url);
  const asWritten = search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  return [url, ...pathname.split("/"), ...searchParams.values(), ...asWritten];
}
