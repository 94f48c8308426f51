/** Writes one key into the config file, and keeps every other byte. */
import {
  accessSync,
  constants,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { decodeForEditing } from "@forkline/core";
import { reasonOf } from "@forkline/sdk";
import { stampOf } from "../files.ts";
import { openSource } from "../source.ts";
import type { LoadedConfig } from "../types.ts";
import { changeKey, type KeyChange, WriteRefused } from "./change-key.ts";

const CHANGED =
  "The config file has changed meanwhile. Look at what it says now, and choose again.";

/** Why the file cannot be written, or undefined if it can. */
export function whyReadOnly(file: string | undefined): string | undefined {
  if (!file) return "This gateway runs without a config file. Make one with: forkline init";
  try {
    accessSync(file, constants.W_OK);
    // Root may write to any file, but one with no write permission is meant to stay as it is.
    if (statSync(file).mode & 0o222) return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return `${file} is gone.`;
  }
  return `${file} is read-only. Make it writable, or edit it where it is managed.`;
}

/** Writes in place, which keeps links, the owner and the permissions, and works on a mounted file. */
function overwrite(file: string, bytes: Uint8Array): void {
  writeFileSync(file, bytes, { flag: "r+" });
  truncateSync(file, bytes.length);
}

/**
 * `stamp` is that of the file on which the change was decided. Returns the file's new stamp.
 * Throws `WriteRefused`, and then the file is as it was.
 */
export async function writeKey(
  { file = "", sources: { env, home } }: Pick<LoadedConfig, "file" | "sources">,
  stamp: string,
  change: KeyChange,
): Promise<string> {
  const refuseIfChanged = (): void => {
    const reason = whyReadOnly(file) ?? (stampOf(file) === stamp ? undefined : CHANGED);
    if (reason) throw new WriteRefused(reason);
  };
  refuseIfChanged();
  const bytes = readFileSync(file);
  const saved = await decodeForEditing(bytes);
  if (!saved) throw new WriteRefused(`${file} mixes encodings. Save it as UTF-8 text.`);
  const { variables } = await openSource({ file, env, home }).catch(() => {
    throw new WriteRefused(CHANGED);
  });
  const text = changeKey(saved.text, change, variables);
  // Nothing is awaited from this check to the write.
  refuseIfChanged();
  try {
    if (text !== saved.text) overwrite(file, saved.encode(text));
  } catch (error) {
    // The old bytes fit where they were, even on a full disk.
    if (!bytes.equals(readFileSync(file))) overwrite(file, bytes);
    throw new WriteRefused(`${file} could not be written: ${reasonOf(error)}`);
  }
  return stampOf(file);
}
