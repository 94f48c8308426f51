import { API_VERSION, definePlugin } from "@forkline/sdk";
import { limits, settings, setup } from "./config.ts";
import { mention } from "./mention.ts";
import { render } from "./render.ts";
import { threading } from "./threading.ts";

/** Slack, over Socket Mode. Slack's libraries load only when an account is opened. */
export default definePlugin({
  id: "slack",
  apiVersion: API_VERSION,
  settings,
  setup,
  limits,
  threading,
  buttons: true,
  idFormat: {
    sender: /^[UW][A-Z0-9]+$/,
    hint: "Use the member id from the menu of their profile, such as U012AB3CD.",
  },
  commandPrefix: "!",
  render,
  mention,
  async open(context) {
    const { createChannel } = await import("./channel.ts");
    return createChannel(context);
  },
});
