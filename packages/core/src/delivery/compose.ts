/** Turns what is to be said into parts. Committing them is all it takes to have them delivered. */
import { type Button, toPlainText } from "@forkline/sdk";
import { accountOf, type Core } from "../core.ts";
import type { Wording } from "../feature.ts";
import { type Change, put } from "../ports/store.ts";
import { type AccountRef, messageKey, placeKey, type Route } from "../records/route.ts";
import type { Part, Source } from "../records/work.ts";
import { digest } from "../support/ids.ts";
import { type Format, type Piece, splitLiteral, splitMarkdown } from "../text/split.ts";
import type { ReplyTag } from "../text/tags.ts";
import type { ReplyPayload } from "../threading/filter.ts";

/** One message of a turn. Writing to the same slot again edits it. */
export interface Slot {
  turnId: string;
  route: Route;
  /** Default: `notice`. */
  slot?: string;
  source?: Source;
}

export interface Content {
  pieces: Piece[];
  payload: ReplyPayload;
  buttons?: Button[];
  preview?: boolean;
}

export function formatFor(core: Core, ref: AccountRef): Format {
  const plugin = accountOf(core, ref)?.plugin;
  return {
    render: (tree) => plugin?.render?.(tree) ?? { text: toPlainText(tree) },
    limit: plugin?.limits.textLength ?? 2000,
  };
}

export function piecesOf(core: Core, ref: AccountRef, text: Wording): Piece[] {
  const format = formatFor(core, ref);
  return typeof text === "string"
    ? splitLiteral(text, format)
    : splitMarkdown(text.markdown, format);
}

/** Marks a part as due, unless it already looks like this. */
export function revise(part: Omit<Part, "revision" | "state">, stored?: Part): Change[] {
  const revision = digest(part.content, part.buttons, part.preview, part.removed);
  if (revision === stored?.revision) return [];
  const { id, turnId, slot, placeKey, route, at, payload, content, plain, source } = part;
  const { buttons, preview, removed } = part;
  // Only what the part should look like is written: the outbox owns the other fields.
  const wanted = { route, at, payload, content, plain, source, buttons, preview, removed };
  return [
    put("parts", {
      id,
      turnId,
      slot,
      placeKey,
      ...wanted,
      revision,
      state: "due",
      failure: undefined,
    }),
  ];
}

/** Makes a slot show this content: new pieces are sent, changed ones edited and surplus ones removed. */
export async function compose(core: Core, target: Slot, content: Content): Promise<Change[]> {
  const { turnId, route, slot = "notice", source = {} } = target;
  const { pieces, payload, preview } = content;
  const stored = await core.store.find("parts", { turnId, slot });
  const changes = pieces.flatMap((piece, index) => {
    const earlier = stored[index];
    const part = {
      id: `${turnId}.${digest(slot, index).slice(0, 12)}`,
      turnId,
      slot,
      route,
      placeKey: placeKey(route),
      at: earlier?.at ?? core.clock.now(),
      source,
      payload,
      ...piece,
      buttons: index === pieces.length - 1 ? content.buttons : undefined,
      preview: preview && index === pieces.length - 1 ? true : undefined,
    };
    return revise(part, earlier);
  });
  // A repeated model call grows back over the same messages, so only the final text removes any.
  const surplus = preview ? [] : stored.slice(pieces.length);
  return [...changes, ...surplus.flatMap((part) => revise({ ...part, removed: true }, part))];
}

export const noticePayload = ({ replyToId }: Route): ReplyPayload => ({
  replyToId,
  isCompactionNotice: true,
});

/** A status message. Empty text removes it. */
export function notice(core: Core, target: Slot, text: Wording): Promise<Change[]> {
  const pieces = text ? piecesOf(core, target.route, text) : [];
  return compose(core, target, { pieces, payload: noticePayload(target.route) });
}

/** The target of an answer: what its tag names, if that was seen in this place, else the question. */
export async function answerPayload(
  core: Core,
  route: Route,
  tag?: ReplyTag,
): Promise<ReplyPayload> {
  const quotes = core.plugins.get(route.channel)?.threading.style === "quote";
  const named =
    quotes && tag?.id ? await core.store.get("links", messageKey(route, tag.id)) : undefined;
  // No platform quotes across threads.
  if (named?.placeKey === placeKey(route)) {
    return { replyToId: named.messageId, replyToTag: true };
  }
  const current = tag?.current || (tag?.id !== undefined && tag.id === route.replyToId);
  return { replyToId: route.replyToId, replyToCurrent: current || undefined };
}
