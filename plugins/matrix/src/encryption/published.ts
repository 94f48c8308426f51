import type { Api } from "../api.ts";
import type { Login } from "../directory.ts";

/** The name that a device gets once its keys are Forkline's. */
export const DEVICE_NAME = "Forkline";

type ByUser<Value> = Record<string, Value | undefined>;

interface SignedKeys {
  keys: Record<string, string>;
  signatures?: ByUser<Record<string, string>>;
}

/** The account's public keys, as other people's apps see them. */
export interface PublishedKeys {
  /** The signing key of the token's device, if it has one. */
  deviceKey?: string;
  /** True if the account has cross-signing keys. */
  hasIdentity: boolean;
  isCrossSigned: boolean;
}

export async function publishedKeys(
  api: Api,
  { userId, deviceId = "" }: Login,
  signal?: AbortSignal,
): Promise<PublishedKeys> {
  const { device_keys, self_signing_keys } = await api.post<{
    device_keys?: ByUser<Record<string, SignedKeys>>;
    self_signing_keys?: ByUser<SignedKeys>;
  }>("/keys/query", { device_keys: { [userId]: [deviceId] } }, { signal });
  const device = device_keys?.[userId]?.[deviceId];
  const [signer] = Object.keys(self_signing_keys?.[userId]?.keys ?? {});
  return {
    deviceKey: device?.keys?.[`ed25519:${deviceId}`],
    hasIdentity: signer !== undefined,
    isCrossSigned: signer !== undefined && device?.signatures?.[userId]?.[signer] !== undefined,
  };
}
