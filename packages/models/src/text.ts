/** Text and tool input in a form that every server takes back. */
import { isRecord } from "@forkline/sdk";

/** Servers refuse half of a surrogate pair, which shortening a text can leave behind. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** A reviver for `JSON.parse`. A call's input is sent back with every later request. */
function repairSurrogates(_key: string, value: unknown): unknown {
  if (typeof value === "string") return wellFormed(value);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [wellFormed(key), item]));
}

/** Returns undefined for text that is not JSON. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json, repairSurrogates);
  } catch {
    return undefined;
  }
}
