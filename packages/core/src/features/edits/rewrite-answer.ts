/** Hands an old answer's messages to the turn that replaces it, which then writes over them. */
import { capabilitiesAt } from "../../channels/accounts.ts";
import { revisePart } from "../../delivery/compose.ts";
import { nextAnswerSlot } from "../../delivery/turn-slots.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { update } from "../../ports/changes.ts";
import type { Turn } from "../../records/inputs.ts";
import { isGivenUp, isNotice, type Part } from "../../records/messages.ts";
import { messageKey, placeKey } from "../../records/route.ts";
import type { Exchange } from "./exchange.ts";

declare module "../../records/inputs.ts" {
  interface MessageInput {
    /** The ids of the turns whose messages the answer to this input takes the place of. */
    replacesTurns?: string[];
  }
}

/** An exchange has a second turn if a question came between. `/compact` is no part of it. */
export const turnIdsOf = ({ entries }: Exchange): string[] => [
  ...new Set(entries.flatMap(({ kind, turnId }) => (kind === "compaction" ? [] : turnId))),
];

/** What these turns show, apart from their questions, which are closed in their own way. */
async function shownParts({ store }: Context, turnIds: string[]): Promise<Part[]> {
  const parts = await store.find("parts", { turnId: turnIds });
  return parts.filter(({ removed, source }) => !removed && !source.questionId);
}

const removePart = (part: Part): Change[] => revisePart({ ...part, removed: true }, part);

/** Plain text that did not fit its part went out in further messages, which have no part. */
const removeOverflow = (part: Part): Change[] =>
  (part.overflowIds ?? []).flatMap((messageId) => {
    const id = `${part.id}.${messageId}`;
    return [
      ...removePart({ ...part, id, slot: "overflow" }),
      update("parts", id, { messageId }),
      update("parts", part.id, { overflowIds: undefined }),
    ];
  });

export async function removeAnswer(ctx: Context, turnIds: string[]): Promise<Change[]> {
  const parts = await shownParts(ctx, turnIds);
  return parts.flatMap((part) => [...removePart(part), ...removeOverflow(part)]);
}

/** The text messages of the old answer join the new answer's slot, and all others are removed. */
export async function takeOverAnswer(ctx: Context, turn: Turn): Promise<Change[]> {
  const turnIds = turn.inputs.flatMap(({ replacesTurns = [] }) => replacesTurns);
  if (turnIds.length === 0 || !capabilitiesAt(ctx, turn.route).edit) return [];
  const { turnId, slot, route, source = {} } = nextAnswerSlot(turn);
  const changes: Change[] = [];
  for (const part of await shownParts(ctx, turnIds)) {
    const linkId = part.messageId && messageKey(part.route, part.messageId);
    const isGone = isGivenUp(part) || (linkId && (await ctx.store.get("links", linkId))?.deleted);
    const isReused = !isNotice(part) && !part.file && part.placeKey === placeKey(route) && !isGone;
    changes.push(...removeOverflow(part));
    if (!isReused) changes.push(...removePart(part));
    else {
      changes.push(update("parts", part.id, { turnId, slot, route, source }));
      // A part whose text stays the same is not written again, so its link is not either.
      if (linkId) changes.push(update("links", linkId, source));
    }
  }
  return changes;
}
