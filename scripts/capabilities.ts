// What each bundled plugin declares, and which methods its channel has, as a Markdown table.

import { BUNDLED_CHANNELS, loadBundledPlugin } from "../packages/gateway/src/plugins/bundled.ts";
import type { Channel, ChannelPlugin } from "../packages/sdk/src/index.ts";
import { silentLog } from "../packages/testkit/src/index.ts";

const TABLE = /(?<=<!-- capabilities -->\n)[\s\S]*?(?=<!-- \/capabilities -->)/;

const mark = (has: unknown): string => (has ? "yes" : "");

function modesOf({ threading: { defaultMode = "all" } }: ChannelPlugin): string {
  if (typeof defaultMode === "string") return defaultMode;
  const { direct = "all", group = "all", channel = "all" } = defaultMode;
  return [direct, group, channel].join(" / ");
}

const DECLARED: Record<string, (plugin: ChannelPlugin) => string> = {
  "`threading.style`": ({ threading }) => threading.style,
  "default mode (direct / group / channel)": modesOf,
  "reply tags under `off`": ({ threading }) =>
    mark(threading.allowExplicitReplyTagsWhenOff ?? threading.allowTagsWhenOff ?? true),
  "`limits.textLength`": ({ limits }) => String(limits.textLength),
  "`buttons`": ({ buttons }) => mark(buttons),
  "`render`": ({ render }) => mark(render),
  "`trusted`": ({ trusted }) => mark(trusted),
};

/** `open` does not touch the network, so it needs no real credentials. */
async function open(plugin: ChannelPlugin): Promise<Channel> {
  const settings = Object.entries(plugin.settings ?? {}).map(([key, setting]) => [
    key,
    setting.default ?? (setting.required ? "placeholder" : undefined),
  ]);
  return plugin.open({
    accountId: "default",
    settings: Object.fromEntries(settings),
    log: silentLog,
  });
}

/** The guide with its table made afresh. */
export async function withCapabilities(guide: string): Promise<string> {
  if (!TABLE.test(guide)) throw new Error("The guide has lost its <!-- capabilities --> marks.");
  const plugins = await Promise.all(BUNDLED_CHANNELS.map(loadBundledPlugin));
  const channels = await Promise.all(plugins.map(open));
  const methods = [...new Set(channels.flatMap(Object.keys))].filter(
    (name) => name !== "listen" && name !== "send",
  );
  const rows = [
    ["", ...BUNDLED_CHANNELS],
    ["---", ...BUNDLED_CHANNELS.map(() => "---")],
    ...Object.entries(DECLARED).map(([name, read]) => [name, ...plugins.map(read)]),
    ...methods.sort().map((name) => [`\`${name}\``, ...channels.map((each) => mark(name in each))]),
  ];
  return guide.replace(
    TABLE,
    () => `\n${rows.map((row) => `| ${row.join(" | ")} |\n`).join("")}\n`,
  );
}
