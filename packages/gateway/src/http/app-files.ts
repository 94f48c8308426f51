/** The browser app. It holds nothing private, so it needs no token. */
import { readFile } from "node:fs/promises";
import { Hono } from "hono";
import { etag } from "hono/etag";

/** In the bundle this module is one of `chunks/`, and the app is beside that folder. */
const FOLDER = new URL("../web/", import.meta.url);

/** No part of a request ever becomes part of a file's path. */
const FILES = [
  ["/", "index.html", "text/html"],
  ["/app.js", "app.js", "text/javascript"],
  ["/app.css", "app.css", "text/css"],
  ["/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

export function appFiles(): Hono {
  const app = new Hono();
  for (const [path, name, type] of FILES) {
    app.get(path, etag(), async (c) => {
      const text = await readFile(new URL(name, FOLDER), "utf8").catch(() => undefined);
      if (text === undefined) return c.text("The app is not built. Run: npm run build", 404);
      return c.body(text, 200, {
        "content-type": `${type}; charset=utf-8`,
        "cache-control": "no-cache",
      });
    });
  }
  return app;
}
