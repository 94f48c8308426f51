/** The keys that belong to one channel's plugin, apart from its required tokens. */
import type { Context } from "./channel.ts";
import type { Platform } from "./platforms.ts";
import type { Lookup } from "./source-key.ts";
import { escapeText, readPublic } from "./text.ts";

type Settings = Record<string, unknown>;

/** `prefix` starts the name of any variable that is made up for this account. */
export function readSettings(
  get: Lookup,
  platform: Platform,
  prefix: string,
  context: Context,
): Settings {
  const proxy = get("proxy");
  if (proxy.isSet) context.note(proxy, "is left out. Set HTTPS_PROXY, which covers all channels.");
  switch (platform.name) {
    case "telegram":
      return { apiRoot: readApiRoot(get, prefix, context) };
    case "discord":
      return { autoThread: readAutoThread(get, platform, context) };
    case "irc":
      return readIrc(get, prefix, context);
    default:
      return {};
  }
}

function readApiRoot(get: Lookup, prefix: string, { note, readToken }: Context): unknown {
  const key = get("apiRoot");
  const url = readPublic(key, `${prefix}_API_ROOT`, readToken)?.trim();
  if (url === undefined || url.startsWith("${")) return url;
  if (/^https?:\/\/\S+$/i.test(url) && URL.canParse(url)) return url;
  note(key, "is left out, since it is no http or https address.");
  return undefined;
}

/** OpenClaw sets `autoThread` for each channel of a server, and Forkline for a whole account. */
function readAutoThread(get: Lookup, platform: Platform, { note }: Context): true | undefined {
  const keys = platform
    .groups(get(platform.chatsKey))
    .map(({ layers }) => layers.at(-1)?.at("autoThread"));
  const on = keys.flatMap((key) => (key?.value === true ? key : []));
  if (on.length > 0 && on.length === keys.length) return true;
  for (const key of on) note(key, "is left out. Here autoThread: true covers a whole account.");
  return undefined;
}

function readIrc(get: Lookup, prefix: string, { note, readToken }: Context): Settings {
  const textAt = (path: string): string | undefined => {
    const { text } = get(path);
    return text ? escapeText(text) : undefined;
  };
  const secretAt = (path: string, name: string): string | undefined =>
    get(path).isSet ? readToken(get(path), `${prefix}_${name}`) : undefined;
  const [host, port, tls] = [textAt("host"), get("port").value, get("tls").value];
  if (!host) note(get("host"), "is not in the file. Set IRC_HOST, or write the host in.");
  const join = get("channels")
    .items()
    .flatMap(({ text }) => (text ? escapeText(text) : []));
  const usesNickServ = get("nickserv.enabled").value !== false;
  return {
    host: host ?? "${IRC_HOST}",
    port: Number.isInteger(port) ? port : undefined,
    tls: typeof tls === "boolean" ? tls : undefined,
    nick: textAt("nick"),
    join: join.length > 0 ? join : undefined,
    serverPassword: secretAt("password", "SERVER_PASSWORD"),
    // SASL logs in to the same account as NickServ does.
    saslPassword: usesNickServ ? secretAt("nickserv.password", "SASL_PASSWORD") : undefined,
  };
}
