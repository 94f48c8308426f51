/** Turns what is to be said into parts. Committing them is all it takes to have them delivered. */
import { type Button, toPlainText } from "@forkline/sdk";
import { accountOf, capabilitiesAt } from "../channels/accounts.ts";
import { routeAfterMove } from "../channels/moved-chats.ts";
import type { MessageText, Outcome } from "../kernel/command.ts";
import type { Context } from "../kernel/context.ts";
import { type Change, emit } from "../kernel/events.ts";
import { put } from "../ports/changes.ts";
import type { MessageSource, Part, ReplyPayload } from "../records/messages.ts";
import { type AccountRef, accountKey, messageKey, placeKey, type Route } from "../records/route.ts";
import { digest } from "../support/ids.ts";
import { runAtOnce, runInSlices, type Steps } from "../support/steps.ts";
import { type Format, type Piece, splitLiteral, splitMarkdown } from "../text/split.ts";
import type { ReplyTag } from "../text/tags.ts";

/** One logical message of a turn. Writing to the same slot again edits that message. */
export interface MessageSlot {
  turnId: string;
  route: Route;
  /** Default: `notice`. */
  slot?: string;
  source?: MessageSource;
}

/** What one part shows: a piece of text, or a file with that text as its caption. */
export type PartContent = Piece & Pick<Part, "file" | "whole">;

export interface MessageContent {
  pieces: PartContent[];
  payload: ReplyPayload;
  buttons?: Button[];
  preview?: boolean;
}

type HasAccounts = Pick<Context, "accounts">;

export function formatFor(ctx: HasAccounts, account: AccountRef): Format {
  const plugin = accountOf(ctx, account)?.plugin;
  return {
    render: (tree) => plugin?.render?.(tree) ?? { text: toPlainText(tree) },
    limit: plugin?.limits.textLength ?? 2000,
  };
}

function* splitFor(ctx: HasAccounts, account: AccountRef, text: MessageText): Steps<PartContent[]> {
  const format = formatFor(ctx, account);
  const pieces = yield* typeof text === "string"
    ? splitLiteral(text, format)
    : splitMarkdown(text.markdown, format);
  return withWholeText(ctx, account, pieces, text);
}

/** A hosted chat shows a message in one piece, from the text that its first part carries. */
export function withWholeText(
  ctx: HasAccounts,
  account: AccountRef,
  pieces: Piece[],
  text: MessageText,
): PartContent[] {
  if (!capabilitiesAt(ctx, account).selfHosted) return pieces;
  return pieces.map((piece, index) => ({ ...piece, whole: index === 0 ? text : "" }));
}

/** Renders text for a channel, cut into pieces that each fit one message. */
export const piecesOf = (ctx: HasAccounts, account: AccountRef, text: MessageText): PartContent[] =>
  runAtOnce(splitFor(ctx, account, text));

/** Like `piecesOf`, for text that may be so long that rendering it at once would hold up other chats. */
export const piecesOfLongText = (
  ctx: HasAccounts,
  account: AccountRef,
  text: MessageText,
): Promise<PartContent[]> => runInSlices(splitFor(ctx, account, text));

export const wakeOutbox = ({ route, placeKey }: Pick<Part, "route" | "placeKey">): Change =>
  emit("partDue", { accountKey: accountKey(route), placeKey });

/** Marks a part as due, unless it already looks like this. */
export function revisePart(part: Omit<Part, "revision" | "state">, stored?: Part): Change[] {
  const { content, buttons, preview, removed, file } = part;
  const revision = digest(content, buttons, preview, removed, ...(file ? [file] : []));
  if (revision === stored?.revision) return [];
  const { id, turnId, slot, placeKey, route, at, payload, plain, whole, source } = part;
  // Only what the part should look like is written: the outbox owns the other fields.
  const wanted = {
    route,
    at,
    payload,
    content,
    plain,
    whole,
    file,
    source,
    buttons,
    preview,
    removed,
  };
  const due = { revision, state: "due", failure: undefined } as const;
  return [put("parts", { id, turnId, slot, placeKey, ...wanted, ...due }), wakeOutbox(part)];
}

/** Makes a slot show this content: new pieces are sent, changed ones edited and surplus ones removed. */
export async function compose(
  ctx: Context,
  target: MessageSlot,
  content: MessageContent,
): Promise<Change[]> {
  const { turnId, slot = "notice", source = {} } = target;
  const { pieces, preview } = content;
  const stored = await ctx.store.find("parts", { turnId, slot });
  const current = await routeAfterMove(ctx, target.route);
  const changes = pieces.flatMap((piece, index) => {
    const earlier = stored[index];
    // A part stays in the chat where it began, even if that chat has moved since.
    const route = earlier?.placeKey === placeKey(target.route) ? target.route : current;
    const payload =
      route === target.route ? content.payload : { ...content.payload, replyToId: undefined };
    const isLast = index === pieces.length - 1;
    const part = {
      id: earlier?.id ?? `${turnId}.${digest(slot, index).slice(0, 12)}`,
      turnId,
      slot,
      route,
      placeKey: placeKey(route),
      at: earlier?.at ?? ctx.now(),
      source,
      payload,
      ...piece,
      buttons: isLast ? content.buttons : undefined,
      preview: preview && isLast ? true : undefined,
    };
    return revisePart(part, earlier);
  });
  // A repeated model call grows back over the same messages, so only the final text removes any.
  const surplus = preview ? [] : stored.slice(pieces.length);
  return [...changes, ...surplus.flatMap((part) => revisePart({ ...part, removed: true }, part))];
}

export const noticePayload = ({ replyToId }: Route): ReplyPayload => ({
  replyToId,
  isCompactionNotice: true,
});

/** Shows a status message. Empty text removes it. */
export function notice(ctx: Context, target: MessageSlot, text: MessageText): Promise<Change[]> {
  const pieces = text ? piecesOf(ctx, target.route, text) : [];
  return compose(ctx, target, { pieces, payload: noticePayload(target.route) });
}

/** An outcome's changes, followed by the notice that says it. */
export async function changesOf(
  ctx: Context,
  { id, route }: { id: string; route: Route },
  { say, source, changes = [] }: Outcome,
): Promise<Change[]> {
  const said = say ? await notice(ctx, { turnId: id, route, slot: "outcome", source }, say) : [];
  return [...changes, ...said];
}

/** An answer's target: the message that its tag names, if that is in this place, else the question. */
export async function answerPayload(
  ctx: Context,
  route: Route,
  tag?: ReplyTag,
): Promise<ReplyPayload> {
  const named =
    tag?.id && capabilitiesAt(ctx, route).quotes
      ? await ctx.store.get("links", messageKey(route, tag.id))
      : undefined;
  // No platform quotes across threads.
  if (named?.placeKey === placeKey(route)) return { replyToId: named.messageId, replyToTag: true };
  const current = tag?.current || (tag?.id !== undefined && tag.id === route.replyToId);
  return { replyToId: route.replyToId, replyToCurrent: current || undefined };
}
