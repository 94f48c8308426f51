// Uses the exports whose signatures are generic or take the library's own objects.
import { createGateway, loadConfig, resolveReplyToMode } from "forkline";
import { type ChannelPlugin, definePlugin, type SettingsOf } from "forkline/sdk";
import { checkPlugin } from "forkline/testkit";

const schema = {
  url: { type: "url", description: "", required: true },
  port: { type: "number", description: "", default: 1 },
  rooms: { type: "list", description: "" },
  token: { type: "string", description: "", secret: true, env: "TOKEN" },
  tls: { type: "boolean", description: "", default: true },
} as const;

export const settings: SettingsOf<typeof schema> = {
  url: "",
  port: 1,
  rooms: undefined,
  token: undefined,
  tls: true,
};

const plugin = definePlugin({
  id: "example",
  apiVersion: 1,
  settings: schema,
  limits: { textLength: 100 },
  threading: { style: "none" },
  open({ settings: { url, port, rooms, token, tls } }) {
    const typed: [string, number, boolean] = [url, port, tls];
    return { listen: async () => {}, send: async () => [typed, rooms?.[0], token?.trim()].join() };
  },
});

export const anyPlugin: ChannelPlugin = plugin;
await checkPlugin(plugin, () => ({ say: () => "1", messages: () => [] }));

const config = await loadConfig("forkline.yaml");
resolveReplyToMode(config, "telegram", "default", "direct");
const gateway = await createGateway(config);
await gateway.stop();
