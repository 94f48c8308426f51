/** The gateway's own page as a channel. */
import { definePlugin } from "@forkline/sdk";
import { openWebchat } from "./channel.ts";
import { render } from "./render.ts";

export default definePlugin({
  id: "webchat",
  apiVersion: 1,
  trusted: true,
  buttons: true,
  // The page parses a part again on each edit, so a part stays small enough for that to be quick.
  limits: { textLength: 8000, editIntervalMs: 100, fileBytes: 50_000_000 },
  threading: { style: "quote", defaultMode: "first" },
  render,
  open: openWebchat,
});
