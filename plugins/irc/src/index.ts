import { definePlugin } from "@forkline/sdk";
import { limits, settings, setup } from "./config.ts";
import { render } from "./render.ts";

export default definePlugin({
  id: "irc",
  apiVersion: 1,
  settings,
  setup,
  limits,
  threading: { style: "quote", defaultMode: { direct: "off", group: "first", channel: "first" } },
  // IRC clients keep `/` for their own commands.
  commandPrefix: "!",
  render,
  async open(context) {
    const { openChannel } = await import("./channel.ts");
    return openChannel(context);
  },
});
