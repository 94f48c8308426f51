import { definePlugin } from "@forkline/sdk";
import { openChannel } from "./channel.ts";
import { settings } from "./config.ts";
import { loadAdapter } from "./load.ts";
import { UNKNOWN_PLATFORM } from "./platforms/index.ts";
import { renderFor } from "./render.ts";

export default definePlugin({
  id: "chat-sdk",
  apiVersion: 1,
  settings,
  takesRequests: true,
  limits: UNKNOWN_PLATFORM.limits,
  threading: { style: "none" },
  async forAccount({ settings, host }) {
    const bridged = await loadAdapter(settings, host);
    const { limits, idFormat } = bridged.platform;
    return {
      limits,
      idFormat,
      buttons: limits.buttonCount !== undefined,
      threading: {
        style: bridged.adapter.reply ? "quote" : "none",
        defaultMode: { direct: "off", group: "first", channel: "first" },
      },
      render: (tree) => renderFor(bridged, tree),
    };
  },
  open: openChannel,
});
