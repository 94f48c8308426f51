/** Signs the device with the account's identity. Newer apps withhold keys from a device without that. */
import type { OlmMachine } from "@matrix-org/matrix-sdk-crypto-wasm";
import type { Account } from "../account.ts";
import type { PublishedKeys } from "./published.ts";
import { NEEDS_RECOVERY_KEY, recoverSigningKeys, type SigningKeys } from "./recovery.ts";
import type { KeyRequest } from "./requests.ts";

/** Returns false if these are not the keys of the account's present identity. */
async function importKeys(machine: OlmMachine, keys: SigningKeys | undefined): Promise<boolean> {
  const status = keys && (await machine.importCrossSigningKeys(...keys).catch(() => undefined));
  return status?.hasSelfSigning === true;
}

/** Makes an identity if the account has none. One that exists is never replaced. */
export async function crossSign(
  { api, directory, settings, storage, log }: Account,
  machine: OlmMachine,
  { hasIdentity }: PublishedKeys,
  send: (request: KeyRequest) => Promise<void>,
): Promise<void> {
  const login = await directory.login();
  // The identity is stored apart from the device's keys, so that it can sign a later token's device.
  const storageKey = `identity/${login.userId}`;
  if (hasIdentity) {
    await send(machine.queryKeysForUsers([machine.userId]));
    const hasKeys =
      (await importKeys(machine, await storage.get<SigningKeys>(storageKey))) ||
      (settings.recoveryKey &&
        (await importKeys(machine, await recoverSigningKeys(api, login, settings.recoveryKey))));
    if (!hasKeys) return log.warn({}, `${NEEDS_RECOVERY_KEY.problem} ${NEEDS_RECOVERY_KEY.fix}`);
  }
  const requests = await machine.bootstrapCrossSigning(false);
  const {
    masterKey = "",
    self_signing_key = "",
    userSigningKey = "",
  } = (await machine.exportCrossSigningKeys()) ?? {};
  await storage.set(storageKey, [masterKey, self_signing_key, userSigningKey]);
  if (requests.uploadKeysRequest) await send(requests.uploadKeysRequest);
  if (!hasIdentity) {
    await api.post(
      "/keys/device_signing/upload",
      JSON.parse(requests.uploadSigningKeysRequest.body),
    );
  }
  await send(requests.uploadSignaturesRequest);
}
