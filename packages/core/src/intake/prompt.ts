/** A message for the model: settles where it is answered, and hands it to routing. */
import type { InboundMessage } from "@forkline/sdk";
import type { Core } from "../core.ts";
import type { Act } from "../feature.ts";
import { leadFrom } from "../forks/lead.ts";
import type { Change } from "../ports/store.ts";
import { messageKey, placeKey, type Route } from "../records/route.ts";
import type { Link } from "../records/work.ts";
import { admit, type Decision } from "../routing/admit.ts";
import { openThread, rememberPlace } from "../routing/places.ts";
import { oneLine } from "../support/words.ts";
import { materialOf } from "./material.ts";
import type { References } from "./references.ts";

/** A reply to a job or a fork carries on where that is, and opens no thread. */
async function isOfFork(core: Core, link: Link | undefined): Promise<boolean> {
  if (await leadFrom(core, link)) return true;
  return (await core.store.get("conversations", link?.conversationId ?? ""))?.state === "open";
}

/** `moved` remembers the thread that the answer opens, if it opens one. */
async function settlePlace(
  core: Core,
  { route, asked, messageId, repliesTo }: Act,
  message: InboundMessage,
): Promise<{ route: Route; moved?: Change; openedThread?: true }> {
  if (route.place.threadId !== asked.place.threadId) {
    return {
      route,
      moved: rememberPlace(core, route, { follows: true, rootSeen: true, cursor: messageId }),
    };
  }
  const wanted = message.wantsThread && !asked.place.threadId && !(await isOfFork(core, repliesTo));
  const title = oneLine(message.text, 50) || core.config().assistant.name;
  const thread = wanted ? await openThread(core, route, title, messageId) : undefined;
  return thread ? { route: thread.route, moved: thread.change, openedThread: true } : { route };
}

export async function decidePrompt(
  core: Core,
  act: Act,
  message: InboundMessage,
  { at, references }: { at: number; references: References },
): Promise<Decision> {
  const { id, asked, messageId } = act;
  const { text, albumId, attachments = [] } = message;
  const { route, moved, openedThread } = await settlePlace(core, act, message);
  const { quote, files, notes, changes } = await materialOf(
    core,
    { ...act, route },
    message,
    references,
  );
  if (moved) changes.push(moved);
  if (attachments.length > 0 && files.length === 0 && !text.trim())
    return { outcome: "Refused: no usable file.", changes };

  const decision = await admit(core, {
    kind: "message",
    id,
    at,
    route,
    from: placeKey(asked),
    openedThread,
    messageId,
    linkId: messageId && messageKey(asked, messageId),
    text,
    quote,
    notes,
    files,
    albumId,
    repliesTo: references.repliesTo?.id,
    threadRoot: references.root?.id,
  });
  // The place's own conversation needs the talk once. Where each answer opens a thread, each needs it.
  const seen = rememberPlace(core, asked, {
    overheard: moved && references.place?.overheard,
    rootSeen: true,
    albumId,
  });
  return { ...decision, changes: [...changes, seen, ...decision.changes] };
}
