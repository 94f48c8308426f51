/** The browser app. It holds nothing private, so it needs no token. */
import { readFile } from "node:fs/promises";
import { type Context, Hono } from "hono";
import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";

/** In the bundle this module is one of `chunks/`, and the app is beside that folder. */
const FOLDER = new URL("../web/", import.meta.url);
const FILES = ["app.js", "app.css", "formulas.css", "icon.svg"];
/** What loads on demand. The name has no slash and one dot, so it cannot leave its folder. */
const CHUNKS = "/chunks/:name{[\\w-]+\\.(?:js|woff2)}";

async function sendFile(c: Context, name: string): Promise<Response> {
  const bytes = await readFile(new URL(name, FOLDER)).catch(() => undefined);
  if (!bytes)
    return c.text("The app has no such file. If it is not built, run: npm run build", 404);
  return c.body(bytes, 200, {
    "content-type": getMimeType(name) ?? "",
    "cache-control": "no-cache",
  });
}

export function appFiles(): Hono {
  const app = new Hono()
    .get("/", etag(), (c) => sendFile(c, "index.html"))
    .get(CHUNKS, etag(), (c) => sendFile(c, `chunks/${c.req.param("name")}`));
  for (const name of FILES) app.get(`/${name}`, etag(), (c) => sendFile(c, name));
  return app;
}
