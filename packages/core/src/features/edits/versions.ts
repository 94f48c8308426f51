/** Remembers the exchanges in which a message was answered before, so that a page can offer them. */
import { ownLinkId } from "../../conversations/current-inputs.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { update } from "../../ports/changes.ts";
import type { Entry } from "../../records/entries.ts";
import { isUserEntry } from "./exchange.ts";

export async function recordVersion({ store }: Context, removed: Entry[]): Promise<Change[]> {
  const first = removed.find(isUserEntry);
  if (!first) return [];
  // An entry of format 1 does not name its messages.
  const [link] = first.inputs?.[0]
    ? [await store.get("links", ownLinkId(first.inputs[0]) ?? "")]
    : await store.find("links", { entryId: first.id }, { limit: 1 });
  if (!link) return [];
  const versions = [...new Set([...(link.versions ?? []), link.entryId ?? first.id, first.id])];
  return [update("links", link.id, { versions })];
}
