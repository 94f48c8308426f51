import { definePlugin } from "@forkline/sdk";
import { limits, settings, setup } from "./config.ts";
import { mention } from "./mention.ts";
import { render } from "./render.ts";
import { threading } from "./threading.ts";

export default definePlugin({
  id: "telegram",
  apiVersion: 1,
  settings,
  setup,
  limits,
  threading,
  buttons: true,
  idFormat: {
    sender: /^-?\d+$/,
    hint: "Use the number, not the @username. Once they have written to the bot, forkline pair list shows it.",
  },
  render,
  mention,
  async open(context) {
    const { openChannel } = await import("./channel.ts");
    return openChannel(context);
  },
});
