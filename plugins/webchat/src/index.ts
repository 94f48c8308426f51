/** The gateway's own page as a channel. */
import { definePlugin } from "@forkline/sdk";
import { openWebchat } from "./channel.ts";
import { render } from "./render.ts";

export default definePlugin({
  id: "webchat",
  apiVersion: 1,
  trusted: true,
  buttons: true,
  // Each edit sends a part again in full, so a part stays small.
  limits: { textLength: 8000, editIntervalMs: 100, fileBytes: 50_000_000 },
  threading: { style: "quote", defaultMode: "first" },
  render,
  open: openWebchat,
});
