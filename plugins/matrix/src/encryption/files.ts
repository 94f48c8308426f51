import { DeliveryError } from "@forkline/sdk";
import { Attachment, EncryptedAttachment, initAsync } from "@matrix-org/matrix-sdk-crypto-wasm";
import type { Content } from "../events.ts";

/** `secrets` holds the key and the hash, and goes into the file's encrypted event. */
export async function encryptFile(
  clear: Uint8Array,
): Promise<{ bytes: Uint8Array; secrets: Content }> {
  await initAsync();
  const encrypted = Attachment.encrypt(clear);
  try {
    return {
      bytes: encrypted.encryptedData,
      secrets: JSON.parse(encrypted.mediaEncryptionInfo ?? ""),
    };
  } finally {
    encrypted.free();
  }
}

export async function decryptFile(bytes: Uint8Array, secrets: Content): Promise<Uint8Array> {
  await initAsync();
  let encrypted: EncryptedAttachment | undefined;
  try {
    encrypted = new EncryptedAttachment(bytes, JSON.stringify(secrets));
    return Attachment.decrypt(encrypted);
  } catch (cause) {
    throw new DeliveryError("forbidden", "It is damaged, or its key is wrong", { cause });
  } finally {
    encrypted?.free();
  }
}
