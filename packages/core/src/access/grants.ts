/** Letting identities in and out on the word of whoever runs the gateway. */
import { put, remove } from "../ports/changes.ts";
import type { Store, StoreReader } from "../ports/store.ts";
import type { Code, Grant } from "../records/people.ts";

export async function pendingPairings(store: StoreReader, now: number): Promise<Code[]> {
  const codes = await store.find("codes", { kind: "pair" });
  return codes.filter((code) => code.expiresAt > now);
}

async function pairingWith(
  store: StoreReader,
  typed: string,
  now: number,
): Promise<Code | undefined> {
  const wanted = typed.trim().toUpperCase();
  return (await pendingPairings(store, now)).find(({ id }) => id === wanted);
}

/** Returns false if the code is unknown or has expired. The stranger is not told, and may ask again. */
export async function declinePairing(store: Store, typed: string, now: number): Promise<boolean> {
  const code = await pairingWith(store, typed, now);
  if (code) await store.commit([remove("codes", code.id)]);
  return code !== undefined;
}

/** Returns the grant, or undefined if the code is unknown or has expired. */
export async function approvePairing(
  store: Store,
  typed: string,
  now: number,
): Promise<Grant | undefined> {
  const code = await pairingWith(store, typed, now);
  if (!code) return undefined;
  const grant: Grant = { id: code.identity, name: code.name, at: now, sameAs: undefined };
  await store.commit([remove("codes", code.id), put("grants", grant)]);
  return grant;
}

/** Takes back a pairing or a link. Returns false if the identity had neither. */
export async function revokeGrant(store: Store, identity: string): Promise<boolean> {
  if (!(await store.get("grants", identity))) return false;
  await store.commit([remove("grants", identity)]);
  return true;
}
