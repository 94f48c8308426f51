import type { Place } from "@forkline/sdk";
import { ensureEqual } from "./check.ts";

const fieldsOf = (place: Place | undefined): object => ({
  chatId: place?.chatId,
  chatType: place?.chatType,
  ...(place?.threadId !== undefined && { threadId: place.threadId }),
});

export function ensurePlace(what: string, actual: Place | undefined, wanted: Place): void {
  ensureEqual(what, fieldsOf(actual), fieldsOf(wanted));
}
