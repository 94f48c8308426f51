/** Lets a stranger in, on the word of whoever runs the gateway. */
import type { Core } from "../core.ts";
import type { Outcome } from "../feature.ts";
import { insert, put, remove, type Store, type StoreReader } from "../ports/store.ts";
import type { Code, Grant } from "../records/people.ts";
import type { Address } from "../records/route.ts";
import { randomCode } from "../support/ids.ts";
import { HOUR } from "../support/time.ts";

/** For each channel, so that strangers cannot bury a real request or make the bot send without end. */
const MOST_PENDING = 5;

export async function pendingPairings(store: StoreReader, now: number): Promise<Code[]> {
  const codes = await store.find("codes", { kind: "pair" });
  return codes.filter((code) => code.expiresAt > now);
}

/** Gives a stranger their code, or nothing where too many are waiting. */
export async function offerPairing(
  core: Core,
  address: Address,
  stranger: { identity: string; name: string },
): Promise<Outcome | undefined> {
  const at = core.clock.now();
  const pending = (await pendingPairings(core.store, at)).filter(
    (code) => code.address.channel === address.channel,
  );
  const earlier = pending.find((code) => code.identity === stranger.identity);
  if (!earlier && pending.length >= MOST_PENDING) return undefined;
  const id = earlier?.id ?? randomCode(8);
  const code: Code = { id, kind: "pair", ...stranger, address, at, expiresAt: at + HOUR };
  return {
    changes: earlier ? [] : [insert("codes", code)],
    say:
      `This assistant is private. Your pairing code is ${id}, and it lasts an hour. ` +
      `Whoever runs the assistant can let you in with:\n\nforkline pair approve ${id}`,
  };
}

/** Gives the grant, or nothing where the code is unknown or has expired. */
export async function approvePairing(
  store: Store,
  typed: string,
  now: number,
): Promise<Grant | undefined> {
  const wanted = typed.trim().toUpperCase();
  const code = (await pendingPairings(store, now)).find(({ id }) => id === wanted);
  if (!code) return undefined;
  const grant: Grant = { id: code.identity, name: code.name, at: now, sameAs: undefined };
  await store.commit([remove("codes", code.id), put("grants", grant)]);
  return grant;
}

/** Takes back a pairing or a link, and says whether there was one. */
export async function revokeGrant(store: Store, identity: string): Promise<boolean> {
  if (!(await store.get("grants", identity))) return false;
  await store.commit([remove("grants", identity)]);
  return true;
}
