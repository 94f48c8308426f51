import { definePlugin } from "@forkline/sdk";
import { limits, settings, setup } from "./config.ts";
import { mention } from "./mention.ts";
import { render } from "./render.ts";
import { threading } from "./threading.ts";

export default definePlugin({
  id: "discord",
  apiVersion: 1,
  settings,
  limits,
  threading,
  buttons: true,
  idFormat: {
    sender: /^\d{17,20}$/,
    role: /^\d{17,20}$/,
    hint: "Turn on Developer Mode in Discord, and copy the user's or role's id from its menu.",
  },
  setup,
  render,
  mention,
  async open(context) {
    // discord.js is heavy, so nothing above may import it.
    const { openChannel } = await import("./channel.ts");
    return openChannel(context);
  },
});
