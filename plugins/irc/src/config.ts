import { type Limits, type SettingsOf, type SettingsSchema, SetupError } from "@forkline/sdk";
import { isChannel, isNick } from "./names.ts";

export const settings = {
  host: { type: "string", description: "The server's host name.", required: true },
  port: { type: "number", description: "Default: 6697, or 6667 without TLS." },
  tls: { type: "boolean", description: "Whether to connect with TLS.", default: true },
  nick: { type: "string", description: "The assistant's nick.", default: "forkline" },
  join: {
    type: "list",
    description: 'The channels to join, each in quotes: "#name", or "#name key".',
    default: [],
  },
  saslAccount: { type: "string", description: "The account to log in to. Default: the nick." },
  saslPassword: {
    type: "string",
    description: "The account's password. With it, the assistant logs in by SASL.",
    secret: true,
    env: "IRC_SASL_PASSWORD",
  },
  serverPassword: {
    type: "string",
    description: "The password of a private server or a bouncer.",
    secret: true,
    env: "IRC_SERVER_PASSWORD",
  },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;

export const setup = [
  "Choose a network, and a nick for the assistant that is free there.",
  "If the network has accounts, register that nick, and keep its password for saslPassword.",
  'To have it in channels, list them under join, such as ["#mine"].',
];

export const limits: Limits = {
  // A relayed line has 512 bytes, of which our own mask, the target and the asker's nick take 212 at most.
  textLength: 300,
  pace: { account: { burst: 4, everyMs: 1000 } },
};

export const portOf = ({ port, tls }: Settings): number => port ?? (tls ? 6697 : 6667);

/** These values become parts of commands, so they are held to what a command can carry. */
export function checkSettings(given: Settings): void {
  const { host, nick, join, saslAccount, saslPassword, serverPassword = "" } = given;
  const port = portOf(given);
  const isChannelWithKey = (entry: string): boolean => {
    const [, name = ""] = /^(\S+)(?: [^\s,:\p{Cc}][^\s,\p{Cc}]*)?$/u.exec(entry) ?? [];
    return isChannel(name);
  };
  const badEntry = join.findIndex((entry) => !isChannelWithKey(entry));
  const faults = [
    /[\s/]|^[^:]*:\d+$/.test(host) && "host must be a bare name. Set port and tls beside it.",
    !(Number.isInteger(port) && port > 0 && port < 65_536) && "port must be from 1 to 65535.",
    !isNick(nick) && "nick must be up to 30 letters, digits and -_[]{}|^, with no digit first.",
    badEntry >= 0 &&
      `Item ${badEntry + 1} of join must be "#name" or "#name key", with a name of up to 50 bytes.`,
    saslAccount && !saslPassword && "saslAccount needs saslPassword, or IRC_SASL_PASSWORD.",
    /\p{Cc}/u.test(serverPassword) && "serverPassword must be one line.",
  ].filter(Boolean);
  if (faults.length > 0) throw new SetupError(faults.join(" "));
}
