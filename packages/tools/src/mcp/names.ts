import { createHash } from "node:crypto";

/** What the API takes as a tool's name. */
export const VALID_NAME = /^[\w-]{1,64}$/;
/** Leaves room for the name of a tool. */
export const MAX_SERVER_NAME_LENGTH = 40;

const MAX_NAME_LENGTH = 64;
const INVALID = /[^\w-]/g;

export function prefixOf(server: string): string {
  return `${server.replace(INVALID, "_")}__`;
}

/** A name that would be too long, or the same as a sibling's, ends in a hash of the original. */
export function publicName(server: string, tool: string, siblings: string[]): string {
  const plain = tool.replace(INVALID, "_");
  const name = prefixOf(server) + plain;
  const clashes =
    plain !== tool &&
    siblings.some((other) => other !== tool && other.replace(INVALID, "_") === plain);
  if (name.length <= MAX_NAME_LENGTH && !clashes) return name;
  const suffix = `_${createHash("sha256").update(tool).digest("hex").slice(0, 8)}`;
  return name.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}
