/** A message for the model: settles where it is answered, and hands it to routing. */
import type { InboundMessage } from "@forkline/sdk";
import { settingsOf } from "../../access/assistants.ts";
import { rememberPlace } from "../../channels/places.ts";
import { openThread } from "../../channels/threads.ts";
import { leadsToFork } from "../../fork-tracking/resume-target.ts";
import type { UserAction } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { Decision } from "../../kernel/decision.ts";
import type { Change } from "../../kernel/events.ts";
import { update } from "../../ports/changes.ts";
import { withTranscript } from "../../records/inputs.ts";
import { messageKey, placeKey, type Route } from "../../records/route.ts";
import { admit } from "../../routing/admit.ts";
import { oneLine } from "../../support/strings.ts";
import type { Addressing } from "./addressing.ts";
import { overhear } from "./overheard.ts";
import { promptContextOf } from "./prompt-context.ts";
import type { References } from "./references.ts";

const MOST_ALBUMS = 10;

interface AnswerPlace {
  route: Route;
  /** Remembers the thread that the answer opens, if it opens one. */
  newThread?: Change;
  /** True if the plugin was asked to open that thread. */
  openedThread?: true;
}

async function answerPlaceFor(
  ctx: DecisionContext,
  { route, asked, messageId, repliesTo }: UserAction,
  message: InboundMessage,
  { continues }: Addressing,
): Promise<AnswerPlace> {
  // An earlier piece has settled the place, and may have opened a thread for its answer.
  if (continues) {
    return { route: placeKey(continues.route) === placeKey(route) ? route : continues.route };
  }
  if (route.place.threadId !== asked.place.threadId) {
    const followed = { follows: true, rootSeen: true, cursor: messageId };
    return { route, newThread: rememberPlace(ctx, route, followed) };
  }
  // A reply to a job or a fork carries on where that is, and opens no thread.
  if (!message.wantsThread || asked.place.threadId || (await leadsToFork(ctx, repliesTo))) {
    return { route };
  }
  const title = oneLine(message.text, 50) || settingsOf(ctx.config(), asked.assistant).name;
  const thread = await openThread(ctx, route, title, messageId);
  return thread ? { route: thread.route, newThread: thread.change, openedThread: true } : { route };
}

/** Other people's messages and albums can come between the items of an album. */
const withAlbum = (
  known: string[] | undefined,
  albumId: string | undefined,
): string[] | undefined => (albumId ? [...new Set(known).add(albumId)].slice(-MOST_ALBUMS) : known);

export async function decidePrompt(
  ctx: DecisionContext,
  action: UserAction,
  message: InboundMessage,
  references: References,
  at: number,
  addressing: Addressing = {},
): Promise<Decision> {
  const { id, asked, messageId } = action;
  const { unaddressed } = addressing;
  const { albumId, attachments = [] } = message;
  const { route, newThread, openedThread } = await answerPlaceFor(ctx, action, message, addressing);
  const { changes, transcript, ...context } = await promptContextOf(
    ctx,
    { ...action, route },
    message,
    references,
    addressing,
  );
  const text = withTranscript(message.text, transcript);
  const linkId = messageId && messageKey(asked, messageId);
  if (newThread) changes.push(newThread);
  // A later reply to a voice note quotes its words.
  if (transcript && linkId) changes.push(update("links", linkId, { text }));
  if (attachments.length > 0 && context.files.length === 0 && !text.trim()) {
    if (unaddressed) return overhear(ctx, action, message, references);
    return { explanation: "Refused: no usable file.", changes };
  }

  const decision = await admit(ctx, {
    kind: "message",
    id,
    at,
    route,
    from: placeKey(asked),
    openedThread,
    messageId,
    linkId,
    text,
    ...(transcript && { spoken: true, transcript }),
    ...context,
    albumId,
    unaddressed,
    repliesTo: references.repliesTo?.id,
    threadRoot: references.root?.id,
  });
  // A refused message is to be sent again, and then needs the overheard talk.
  if (!decision.conversationId) return { ...decision, changes: [...changes, ...decision.changes] };
  // A place's own conversation needs the overheard talk once. Where each answer opens a thread
  // with a new conversation, each of those needs it. Files cost more, and are fetched only once.
  const overheard = newThread && references.place?.overheard;
  const seen = rememberPlace(ctx, asked, {
    overheard,
    overheardFiles: undefined,
    rootSeen: true,
    albumIds: withAlbum(references.place?.albumIds, unaddressed ? undefined : albumId),
  });
  return { ...decision, changes: [...changes, seen, ...decision.changes] };
}
