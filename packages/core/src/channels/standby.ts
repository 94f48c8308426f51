/**
 * An account that another gateway holds. Its holder stores what the channel can do and how it is, and
 * the others follow that, since any of them may run one of the account's turns.
 */
import type { Channel } from "@forkline/sdk";
import type { AccountInfo, Runtime } from "../kernel/context.ts";
import { emit } from "../kernel/events.ts";
import { put } from "../ports/changes.ts";
import type { Lease } from "../ports/store.ts";
import { accountKey } from "../records/route.ts";
import type { LiveAccount } from "./accounts.ts";

type Report = Pick<AccountInfo, "can" | "health">;

/** For the holder. Returns a function that stops the reports. */
export function reportAccount(runtime: Runtime, account: LiveAccount): () => void {
  const id = accountKey(account);
  return runtime.events.on("accountChanged", (event) => {
    if (event.accountKey !== id || runtime.signal.aborted) return;
    const report: Report = { can: account.can, health: account.health };
    runtime
      .commit([put("accounts", { id, report }), emit("accountReported", { accountKey: id })])
      .catch((error: unknown) => runtime.log.debug({ error }, "Could not report an account"));
  });
}

/** For the others. Returns a function that stops following. */
export function followAccount({ store, events, log }: Runtime, account: LiveAccount): () => void {
  const id = accountKey(account);
  let isFollowing = true;
  let reading = Promise.resolve();
  async function read(): Promise<void> {
    const report = (await store.get("accounts", id))?.report as Report | undefined;
    if (!report || !isFollowing) return;
    // A holder of an older release reports fewer capabilities.
    account.can = { ...account.can, ...report.can };
    account.health = report.health;
    account.isOpening = false;
    events.emit("accountChanged", { accountKey: id });
  }
  const readAgain = (): void => {
    reading = reading
      .then(read)
      .catch((error) => log.debug({ error }, "Could not read an account"));
  };
  const listeners = [
    events.on("accountReported", (event) => event.accountKey === id && readAgain()),
    events.on("storeReconnected", readAgain),
  ];
  readAgain();
  return () => {
    isFollowing = false;
    for (const remove of listeners) remove();
  };
}

/** The channel with a check before each call, so that a gateway that lost the account starts none. */
export function fenced(channel: Channel, lease: Lease | undefined): Channel {
  if (!lease?.lost) return channel;
  return new Proxy({} as Channel, {
    get(_, name) {
      const member: unknown = Reflect.get(channel, name);
      if (typeof member !== "function") return member;
      return (...values: unknown[]): unknown => {
        lease.confirm?.();
        return member.apply(channel, values);
      };
    },
  });
}
