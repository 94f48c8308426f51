/** Reads the cross-signing keys that an app has put into the account's secret storage. */
import { createDecipheriv, createHmac, hkdfSync } from "node:crypto";
import { SetupError } from "@forkline/sdk";
import bs58 from "bs58";
import { type Api, path } from "../api.ts";
import type { Login } from "../directory.ts";
import { ignoreRefusal } from "../errors.ts";

/** The private master, self-signing and user-signing keys, in base64. */
export type SigningKeys = [string, string, string];

interface Sealed {
  iv: string;
  ciphertext: string;
  mac: string;
}

export const NEEDS_RECOVERY_KEY = {
  problem:
    "The account's identity has not signed this device, so some apps will withhold keys from it.",
  fix: "Put the account's recovery key in MATRIX_RECOVERY_KEY or recoveryKey.",
};

const WRONG_KEY =
  "recoveryKey does not open the account's secret storage. Copy the recovery key again, or make a new one in the app's encryption settings.";

/** A recovery key is two bytes of prefix, 32 of key and one of parity, in base58 with spaces. */
function unseal(
  recoveryKey: string,
  name: string,
  { iv, ciphertext, mac }: Sealed,
): string | undefined {
  const key = bs58.decodeUnsafe(recoveryKey.replace(/\s/g, ""))?.subarray(2, 34);
  if (key?.length !== 32) return undefined;
  const derived = Buffer.from(hkdfSync("sha256", key, Buffer.alloc(32), name, 64));
  const bytes = Buffer.from(ciphertext, "base64");
  const expected = createHmac("sha256", derived.subarray(32)).update(bytes).digest();
  if (!expected.equals(Buffer.from(mac, "base64"))) return undefined;
  const cipher = createDecipheriv(
    "aes-256-ctr",
    derived.subarray(0, 32),
    Buffer.from(iv, "base64"),
  );
  return cipher.update(bytes).toString();
}

export function recoverSigningKeys(
  api: Api,
  { userId }: Login,
  recoveryKey: string,
): Promise<SigningKeys> {
  async function read(name: string): Promise<string> {
    const stored = await api
      .get<{ encrypted?: Record<string, Sealed> }>(path`/user/${userId}/account_data/${name}`)
      .catch(ignoreRefusal);
    const copies = Object.values(stored?.encrypted ?? {});
    const secret = copies.map((sealed) => unseal(recoveryKey, name, sealed)).find(Boolean);
    if (!secret) throw new SetupError(WRONG_KEY);
    return secret;
  }
  return Promise.all([
    read("m.cross_signing.master"),
    read("m.cross_signing.self_signing"),
    read("m.cross_signing.user_signing"),
  ]);
}
