/** The gateways that share a store, and what each one holds. */
import type { Peer, Store } from "../ports/store.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { accountResource, conversationResource } from "./resources.ts";

export interface GatewayView extends Peer {
  /** The keys of the accounts that it listens to. */
  accounts: string[];
  /** How many turns it is running. */
  turns: number;
}

/** Gives undefined for a store that admits one gateway at a time. */
export async function describeGateways(
  store: Pick<Store, "peers" | "find">,
  accounts: AccountRef[],
): Promise<GatewayView[] | undefined> {
  const { peers } = store;
  if (!peers) return undefined;
  const turns = await store.find("turns", {});
  const running = turns.map(({ conversationId }) => conversationResource(conversationId));
  const holders = await peers.holders([...accounts.map(accountResource), ...running]);
  return (await peers.list()).map((peer) => {
    const holds = (resource: string): boolean => holders.get(resource) === peer.name;
    return {
      ...peer,
      accounts: accounts.filter((account) => holds(accountResource(account))).map(accountKey),
      turns: running.filter(holds).length,
    };
  });
}
