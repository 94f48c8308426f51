/** The configured accounts, and what each one's channel can do. */
import type { Channel, ChannelPlugin, PluginStorage } from "@forkline/sdk";
import type { AccountInfo, Capabilities, Context, Runtime } from "../kernel/context.ts";
import type { Lease } from "../ports/store.ts";
import { type AccountRef, accountKey } from "../records/route.ts";

export interface Account extends AccountRef {
  plugin: ChannelPlugin;
  /** Left out for an account that is not to run now. What is meant for it waits in the outbox. */
  open?(storage?: PluginStorage): Promise<Channel>;
}

/** An account as its supervisor holds it. Decisions see only its `AccountInfo`. */
export interface LiveAccount extends AccountInfo {
  /** Opens the channel with the account's storage, which can be written while the lease is held. */
  open?(lease?: Lease): Promise<Channel>;
  /** Set once the account has opened. */
  api?: Channel;
  /** The channel that takes HTTP requests while this gateway has no `api`. */
  requestsApi?: Promise<Channel>;
}

export function capabilitiesOf(plugin?: ChannelPlugin, api?: Channel): Capabilities {
  const has = (method: keyof Channel): boolean => api?.[method] !== undefined;
  return {
    quotes: plugin?.threading.style === "quote",
    threadReplies: plugin?.threading.style === "thread",
    threadsUnderMessages:
      plugin?.threading.style === "thread" || plugin?.threading.replyThreads === true,
    buttons: plugin?.buttons === true,
    edit: has("edit"),
    delete: has("delete"),
    react: has("react"),
    download: has("download"),
    sendFile: has("sendFile"),
    openThread: has("openThread"),
    renameThread: has("renameThread"),
    resolveReference: has("resolveReference"),
    directChat: has("directChat"),
    rolesOf: has("rolesOf"),
    selfHosted: has("serve"),
    commandPrefix: plugin?.commandPrefix ?? "/",
  };
}

type HasAccounts = Pick<Context, "accounts">;

/** Undefined for an account that has left the config. */
export const accountOf = ({ accounts }: HasAccounts, ref: AccountRef): AccountInfo | undefined =>
  accounts.get(accountKey(ref));

/** An account that has left the config can do nothing. */
export const capabilitiesAt = (ctx: HasAccounts, ref: AccountRef): Capabilities =>
  accountOf(ctx, ref)?.can ?? capabilitiesOf();

/** Whether people can reply to a message on this channel, so that a hint may ask them to. */
export function hasReplies(ctx: HasAccounts, ref: AccountRef): boolean {
  const { quotes, threadReplies } = capabilitiesAt(ctx, ref);
  return quotes || threadReplies;
}

/** Writes commands as people type them on this channel: `/back`, or `!back` where the app keeps `/`. */
export function commandHints(ctx: HasAccounts, ref: AccountRef): (name: string) => string {
  const { commandPrefix } = capabilitiesAt(ctx, ref);
  return (name) => commandPrefix + name;
}

/** Resolves once these accounts' capabilities are known, or the signal has aborted. */
export function untilOpened(
  runtime: Pick<Runtime, "accounts" | "events">,
  refs: AccountRef[],
  signal: AbortSignal,
): Promise<void> {
  const haveOpened = async (): Promise<boolean> =>
    refs.every((ref) => !accountOf(runtime, ref)?.isOpening);
  return runtime.events.until("accountChanged", () => true, haveOpened, signal);
}
