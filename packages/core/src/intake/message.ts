/** What an allowed person's message is: an answer, a command, talk among others, or a prompt. */
import type { InboundMessage } from "@forkline/sdk";
import { ruleAt } from "../access/rules.ts";
import { parseCommand } from "../commands/parse.ts";
import { keptCopy } from "../console/copy.ts";
import { renameInWords } from "../conversations/titles.ts";
import type { Core } from "../core.ts";
import { type Act, type Command, commandsOf, type Material } from "../feature.ts";
import { type Change, put, remove } from "../ports/store.ts";
import { answer, typedChoice } from "../questions/answers.ts";
import { chatKey, messageKey, outsideThread, placeKey } from "../records/route.ts";
import type { Decision } from "../routing/admit.ts";
import { rememberPlace } from "../routing/places.ts";
import { count, oneLine, shorten } from "../support/words.ts";
import { materialOf } from "./material.ts";
import { carryOut, ignored } from "./outcomes.ts";
import { decidePrompt } from "./prompt.ts";
import { type References, referencesOf } from "./references.ts";

const MOST_OVERHEARD = 20;

interface Timing {
  at: number;
  /** Counts the message towards the person's rate, and gives its number within the minute. */
  count(): number;
}

function commandIn(core: Core, text: string): { command: Command; argument: string } | undefined {
  const title = renameInWords(text);
  const parsed = title ? { name: "rename", argument: title } : parseCommand(text);
  const command = parsed && commandsOf(core).find(({ name }) => name === parsed.name);
  return command && { command, argument: parsed.argument };
}

async function refuseOverLimit(
  core: Core,
  act: Act,
  text: string,
  timing: Timing,
): Promise<Decision | undefined> {
  const { messagesPerMinute, messageCharacters } = core.config().limits;
  if (text.length > messageCharacters) {
    const say = `That is over ${count(messageCharacters)} characters. Please shorten it, or send it in pieces.`;
    return carryOut(core, act, "Refused: it is too long.", { say });
  }
  const over = timing.count() - messagesPerMinute;
  if (over <= 0) return undefined;
  // Said once a minute: answering a flood would be a flood too.
  const say =
    over === 1
      ? `That is more than ${messagesPerMinute} messages in a minute. I skip this one and any more until the minute is over.`
      : undefined;
  return carryOut(core, act, "Refused: too many messages in a minute.", { say });
}

async function classify(
  core: Core,
  act: Act,
  message: InboundMessage,
  references: References,
  timing: Timing,
): Promise<Decision> {
  const { asked, route } = act;
  const { text } = message;
  const { place } = references;
  if (parseCommand(text)?.foreign) return ignored("It is a command for another bot.");
  // A label is no answer where it comes with a file, or replies to a message that we do not know.
  const isBare = !message.attachments?.length && !(message.replyTo && !references.repliesTo);
  const choice = isBare ? await typedChoice(core, act, text) : undefined;
  if (choice) return carryOut(core, act, "It answers a question.", await answer(core, choice, act));

  const found = commandIn(core, text);
  const addressed =
    asked.place.chatType === "direct" ||
    message.mentioned ||
    references.forAssistant ||
    (message.albumId !== undefined && message.albumId === place?.albumId) ||
    (found && message.nativeCommand) ||
    !ruleAt(core.config(), asked, "requireMention");
  if (!addressed) {
    const line = `${route.person.name}: ${oneLine(text, 500)}`;
    const overheard = [...(place?.overheard ?? []), line].slice(-MOST_OVERHEARD);
    const changes = text ? [rememberPlace(core, asked, { overheard })] : [];
    return { outcome: "Kept as context: it is not addressed to the assistant.", changes };
  }

  const refusal =
    found?.command.name === "stop" ? undefined : await refuseOverLimit(core, act, text, timing);
  if (refusal) return refusal;
  if (!found) return decidePrompt(core, act, message, { at: timing.at, references });
  const material = (): Promise<Material> => materialOf(core, act, message, references);
  const outcome = await found.command.run(core, { ...act, material }, found.argument);
  return carryOut(core, act, `Ran /${found.command.name}.`, outcome);
}

/** Remembers the message and where it was written, whatever becomes of it. */
async function remember(
  core: Core,
  act: Act,
  message: InboundMessage,
  at: number,
): Promise<Change[]> {
  const { asked, route, messageId } = act;
  const { person } = route;
  const isDirect = asked.place.chatType === "direct";
  const changes = [
    rememberPlace(core, asked, {
      ...(messageId && { cursor: messageId }),
      ...(isDirect && { person }),
    }),
  ];
  if (messageId) {
    // What it brings from another chat is part of it.
    const shared = message.replyTo?.messageId ? undefined : message.replyTo;
    const text = shorten([message.text, shared?.text].filter(Boolean).join("\n"), 4000);
    const files = [...(message.attachments ?? []), ...(shared?.attachments ?? [])];
    const link = {
      id: messageKey(asked, messageId),
      messageId,
      placeKey: placeKey(asked),
      text,
      attachments: files.length > 0 ? files : undefined,
      at,
    };
    const copy = keptCopy(core, asked, message);
    // An earlier bot may have used the id.
    changes.push(remove("links", link.id));
    changes.push(put("links", { ...link, copy, fromSelf: false, mentionsSelf: message.mentioned }));
  }
  const latest = isDirect && (await core.store.get("profiles", person.id))?.latestDirect;
  if (isDirect && (!latest || chatKey(latest) !== chatKey(asked))) {
    const latestDirect = { ...outsideThread(asked), person };
    changes.push(put("profiles", { id: person.id, latestDirect }));
  }
  return changes;
}

export async function decideMessage(
  core: Core,
  act: Act,
  message: InboundMessage,
  timing: Timing,
): Promise<Decision> {
  const references = await referencesOf(core, act.asked, message);
  const { repliesTo, root } = references;
  const replying = { ...act, repliesTo, root, wantsThread: message.wantsThread };
  const decision = await classify(core, replying, message, references, timing);
  const remembered = await remember(core, act, message, timing.at);
  return { ...decision, changes: [...references.changes, ...remembered, ...decision.changes] };
}
