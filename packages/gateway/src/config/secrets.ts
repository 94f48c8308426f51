import type { Channels } from "./channels.ts";
import { databaseSecrets } from "./database.ts";
import { readProxy } from "./proxy.ts";
import type { Source } from "./source.ts";
import { sectionOf } from "./tree.ts";

const SOUNDS_SECRET =
  /token|secret|passw|credential|authorization|cookie|(^|[-_]|api)(key|pass|pat|auth)$/i;

/** Values such as that of USE_AUTH=true. Redacting them would remove ordinary words from every text. */
const A_SETTING = /^(true|false|yes|no|on|off|none|auto|\d{1,5})$/i;

/** Every value of a secret section, apart from names and switches. */
function secretsIn(tree: unknown, key = ""): string[] {
  if (typeof tree !== "string") {
    return Object.entries(tree ?? {}).flatMap(([name, value]) => secretsIn(value, name));
  }
  return A_SETTING.test(tree) || /^(user_?name|.*(type|version|mode))$/i.test(key) ? [] : [tree];
}

/** Lists the values to redact. Reads the unchecked tree, because config errors are redacted too. */
export function collectSecrets({ tree, variables }: Source, channels: Channels): string[] {
  const declared = channels.accounts.flatMap(({ channel, settings }) =>
    Object.entries(channels.plugins.get(channel)?.settings ?? {})
      .filter(([, setting]) => setting.secret)
      .flatMap(([key, { type }]) =>
        type === "section" ? secretsIn(settings[key]) : settings[key],
      ),
  );
  // The config does not mark an MCP server's secrets, so they are guessed from their names.
  const servers = Object.values(sectionOf(tree.mcpServers)).map(sectionOf);
  const guessed = [
    ...servers.flatMap(({ env }) => Object.entries(sectionOf(env))),
    ...servers.flatMap(({ headers }) => Object.entries(sectionOf(headers))),
    ...servers.flatMap(({ url }) => [...(urlOf(url)?.searchParams ?? [])]),
    ...Object.values(sectionOf(tree.providers)).flatMap((keys) => [
      ...(urlOf(sectionOf(keys).baseUrl)?.searchParams ?? []),
    ]),
    ...variables.used,
    // Modules read the `.env` too.
    ...Object.entries(variables.dotEnv),
  ].filter(
    ([name, value]) =>
      SOUNDS_SECRET.test(name.replace(/tokens/gi, "")) && !A_SETTING.test(String(value)),
  );
  const modelServers = [tree.speech, tree.providers].flatMap((all) =>
    Object.values(sectionOf(all)).map(sectionOf),
  );
  const proxy = readProxy(variables);
  const addresses = [
    proxy?.httpProxy,
    proxy?.httpsProxy,
    sectionOf(tree.model).baseUrl,
    ...modelServers.map(({ baseUrl }) => baseUrl),
    ...servers.flatMap(({ url, args, env }) => [url, args, Object.values(sectionOf(env))].flat()),
    ...[...variables.used].map(([, value]) => value),
  ];
  const values = [
    sectionOf(tree.model).apiKey,
    variables.get("ANTHROPIC_API_KEY"),
    ...modelServers.map(({ apiKey }) => apiKey),
    sectionOf(tree.http).token,
    variables.get("FORKLINE_TOKEN"),
    ...Object.values(sectionOf(tree.webhooks)).map((webhook) => sectionOf(webhook).secret),
    ...databaseSecrets(sectionOf(tree.database).url),
    ...servers.map(({ oauth }) => sectionOf(oauth).clientSecret),
    ...declared,
    ...guessed.map(([, value]) => value),
    ...addresses.map((url) => urlOf(url)?.password),
  ];
  const texts = values.flatMap((value) =>
    typeof value === "string" || typeof value === "number"
      ? [
          String(value)
            .trim()
            .replace(/^(Bearer|Basic) +/i, ""),
        ]
      : [],
  );
  // An unexpanded `${NAME}` is an unset variable. It is not redacted, so that its error can name it.
  return [...new Set(texts)].filter((text) => text && !/^\$\{\w+\}$/.test(text));
}

function urlOf(url: unknown): URL | undefined {
  return typeof url === "string" && URL.canParse(url) ? new URL(url) : undefined;
}
