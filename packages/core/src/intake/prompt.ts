/** Gathers what the model needs with a message: its quote, its files and the talk before it. */
import type { InboundMessage } from "@forkline/sdk";
import { newConversation } from "../conversations/create.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act } from "../feature.ts";
import { leadsToFork } from "../forks/resume.ts";
import { type Change, insert } from "../ports/store.ts";
import type { KnownPlace } from "../records/people.ts";
import { addressOf, messageKey, placeKey, type Route, scopeOf } from "../records/route.ts";
import { admit, type Decision } from "../routing/admit.ts";
import { openThread, rememberPlace } from "../routing/places.ts";
import { bindThread } from "../routing/seat.ts";
import { oneLine } from "../support/words.ts";
import { fetchAttachments } from "./attachments.ts";
import { quoteFor, type References } from "./references.ts";

/** Settles where the answer will appear, opening the thread that the plugin asked for. */
async function settlePlace(
  core: Core,
  { route, asked, messageId, repliesTo }: Act,
  message: InboundMessage,
): Promise<{ route: Route; changes: Change[] }> {
  if (route.place.threadId !== asked.place.threadId) {
    const fields = { follows: true, rootSeen: true, cursor: messageId };
    return { route, changes: [rememberPlace(core, route, fields)] };
  }
  const wanted =
    message.wantsThread && !asked.place.threadId && !(await leadsToFork(core, repliesTo));
  const title = oneLine(message.text, 50) || core.config().assistant.name;
  const thread = wanted ? await openThread(core, route, title, messageId) : undefined;
  if (!thread) return { route, changes: [] };
  const home = newConversation(core, scopeOf(route), {
    kind: "home",
    thread: addressOf(thread.route),
  });
  // Committed now: routing is about to look for this binding.
  await core.journal.commit([
    thread.change,
    insert("conversations", home),
    bindThread(thread.route, home.id),
  ]);
  return { route: thread.route, changes: [] };
}

export async function decidePrompt(
  core: Core,
  act: Act,
  message: InboundMessage,
  { at, references, place }: { at: number; references: References; place?: KnownPlace },
): Promise<Decision> {
  const { id, asked, messageId } = act;
  const { route, changes } = await settlePlace(core, act, message);
  const {
    files,
    refusals,
    changes: stored,
  } = await fetchAttachments(core, asked, message.attachments);
  if (refusals.length > 0) {
    changes.push(
      ...(await notice(core, { turnId: id, route, slot: "files" }, refusals.join("\n"))),
    );
    if (files.length === 0 && !message.text.trim())
      return { outcome: "Refused: no usable file.", changes };
  }
  const overheard = place?.overheard
    ? [`Said here before, not to you:\n${place.overheard.join("\n")}`]
    : [];
  const decision = await admit(core, {
    kind: "message",
    id,
    at,
    route,
    from: placeKey(asked),
    messageId,
    linkId: messageId && messageKey(asked, messageId),
    text: message.text,
    quote: await quoteFor(core, asked, message, references, place),
    notes: [...overheard, ...refusals.map((refusal) => `The person has been told: ${refusal}`)],
    files,
    albumId: message.albumId,
    repliesTo: references.repliesTo?.id,
    threadRoot: references.root?.id,
  });
  const seen = rememberPlace(core, asked, {
    overheard: undefined,
    rootSeen: true,
    albumId: message.albumId,
  });
  return { ...decision, changes: [...changes, ...stored, seen, ...decision.changes] };
}
