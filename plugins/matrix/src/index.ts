import { definePlugin } from "@forkline/sdk";
import { limits, settings, setup, USER_ID } from "./config.ts";
import { render } from "./render.ts";

export default definePlugin({
  id: "matrix",
  apiVersion: 1,
  settings,
  setup,
  limits,
  threading: {
    style: "quote",
    replyThreads: true,
    canRepeatOpenThread: true,
    defaultMode: { direct: "off", group: "first", channel: "first" },
  },
  // Matrix apps keep `/` for their own commands.
  commandPrefix: "!",
  idFormat: { sender: USER_ID, hint: 'A user id names its server, as in "@sam:example.org".' },
  render,
  async open(context) {
    const { openChannel } = await import("./channel.ts");
    return openChannel(context);
  },
});
