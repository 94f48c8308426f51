import { definePlugin } from "@forkline/sdk";
import { limits, settings, setup } from "./config.ts";
import { render } from "./render.ts";
import { threading } from "./threading.ts";

export default definePlugin({
  id: "discord",
  apiVersion: 1,
  settings,
  limits,
  threading,
  buttons: true,
  setup,
  render,
  async open(context) {
    // discord.js is heavy, so nothing above may import it.
    const { openChannel } = await import("./channel.ts");
    return openChannel(context);
  },
});
