/** Checks what a module passes to `attach`. */
import type { AttachedFile } from "@forkline/core";
import * as z from "zod/mini";

const FILE = z.strictObject({
  name: z.string().check(z.regex(/\S/)),
  bytes: z.union([z.string(), z.instanceof(Uint8Array), z.instanceof(ArrayBuffer)]),
  mediaType: z.optional(z.string()),
  send: z.optional(z.boolean()),
});

const USAGE =
  'Write: attach({ name: "chart.png", bytes, mediaType: "image/png", send: true }), where bytes is a Uint8Array, an ArrayBuffer or a string, and the last two are optional.';

/** Copies the bytes, since the module may use its buffer again. */
export function toAttachedFile(given: unknown): AttachedFile {
  const { data, error } = FILE.safeParse(given);
  if (!data) {
    const [issue] = error.issues;
    const key = issue?.code === "unrecognized_keys" ? issue.keys[0] : issue?.path[0];
    throw new TypeError(
      `attach got ${key ? `an invalid "${String(key)}"` : "no object"}. ${USAGE}`,
    );
  }
  const { bytes } = data;
  const view = typeof bytes === "string" ? Buffer.from(bytes) : bytes;
  return { ...data, bytes: Buffer.from(view instanceof ArrayBuffer ? new Uint8Array(view) : view) };
}
