/** Messages that no turn in their chat has written: from another person, a job, a script or a program. */
import { DEFAULT_ASSISTANT } from "../access/assistants.ts";
import { untilOpened } from "../channels/accounts.ts";
import { routeFor } from "../channels/places.ts";
import { compose, piecesOfLongText } from "../delivery/compose.ts";
import { filePieces, toPartFile, whyUnsendable } from "../delivery/file-parts.ts";
import type { Context, Runtime } from "../kernel/context.ts";
import { decideAndWait } from "../kernel/effects.ts";
import type { Change } from "../kernel/events.ts";
import type { EffectHandler } from "../kernel/feature.ts";
import { insert, removeFile } from "../ports/changes.ts";
import type { Config } from "../ports/config.ts";
import { Conflict } from "../ports/store.ts";
import type { FileBlock } from "../records/content.ts";
import type { Attribution } from "../records/messages.ts";
import type { Person, PersonAt } from "../records/route.ts";
import { newId } from "../support/ids.ts";
import { suggest } from "../support/spelling.ts";
import { escapeMarkdown } from "../support/strings.ts";
import { bindingAt } from "./binding.ts";
import { recipientOf } from "./recipient.ts";

export interface OutgoingMessage {
  /** The turn id of its parts. A message with the same id is sent once. */
  id: string;
  /** Markdown. */
  text: string;
  file?: FileBlock;
  from?: Attribution;
  /** For an assistant's own words: its name in the config. No other assistant hears of them. */
  author?: string;
}

declare module "../records/waiting.ts" {
  interface EffectKinds {
    /** `to` is as in a routine. `problem` says why nothing was put into the outbox. */
    send: { input: OutgoingMessage & { to: string }; result: { problem?: string } };
  }
}

/** The names that a tool may write to. */
export const recipientNames = ({ people, destinations }: Config): string[] => [
  ...Object.keys(people),
  ...Object.keys(destinations),
];

/** A model writes "Kim" for the person whom the config calls kim. */
export function recipientNamed(config: Config, typed: string): string | undefined {
  const names = recipientNames(config);
  const wanted = typed.trim();
  return (
    names.find((name) => name === wanted) ??
    names.find((name) => name.toLowerCase() === wanted.toLowerCase())
  );
}

/** Someone whom an `open` policy lets in is not told who else there is. */
export function whyNoRecipient(config: Config, typed: string, asker: Person): string | undefined {
  if (recipientNamed(config, typed)) return undefined;
  const hint = asker.named || asker.owner ? ` ${suggest(typed, recipientNames(config))}` : "";
  return `"${typed}" is not a name under people or destinations.${hint}`;
}

export const unreachable = (to: string): string =>
  `${to} cannot be reached: no running channel has that chat, or its person has no access.`;

/** A display name is anybody's to choose, so it comes with its identity. */
export const attributionOf = ({ id, name, listedAs, identity }: Person): Attribution => ({
  id,
  label: listedAs ?? (identity ? `${name} (${identity})` : "a job"),
});

export const withAttribution = ({ label }: Attribution, markdown: string): string =>
  `From ${escapeMarkdown(label)}:\n\n${markdown}`;

/** Sends a message, and leaves it for the chat's conversation as a pending update. */
export async function sendTo(
  ctx: Context,
  recipient: PersonAt,
  { id: turnId, text, file, from, author }: OutgoingMessage,
): Promise<Change[]> {
  const route = await routeFor(ctx, recipient);
  const { home, changes } = await bindingAt(ctx, route);
  const markdown = from ? withAttribution(from, text) : text;
  const pieces = file
    ? filePieces(ctx, route, toPartFile(file), markdown)
    : await piecesOfLongText(ctx, route, { markdown });
  const source = { conversationId: home.id, unprompted: true, senderId: from?.id };
  const parts = await compose(
    ctx,
    { turnId, route, slot: "message", source },
    { pieces, payload: {} },
  );
  if (author && author !== (route.assistant ?? DEFAULT_ASSISTANT)) return [...changes, ...parts];
  return [
    ...changes,
    ...parts,
    insert("updates", {
      id: newId(),
      conversationId: home.id,
      fromId: "",
      fromTitle: from?.label ?? "the gateway",
      senderId: from?.id,
      isMessage: true,
      toChat: true,
      text,
      file,
      at: ctx.now(),
    }),
  ];
}

/** Makes one attempt at storing a message. Returns why it cannot be sent, if that is so. */
async function storeMessage(
  runtime: Runtime,
  to: string,
  message: OutgoingMessage,
): Promise<string | undefined> {
  const { id, file } = message;
  if ((await runtime.store.count("parts", { turnId: id })) > 0) return undefined;
  let problem: string | undefined;
  const changes = await decideAndWait(runtime, id, async (ctx) => {
    const recipient = await recipientOf(ctx, to);
    problem = recipient ? file && whyUnsendable(ctx, recipient, file) : unreachable(to);
    if (recipient && !problem) return sendTo(ctx, recipient, message);
    return file ? [removeFile(file.id)] : [];
  });
  await runtime.commit(changes);
  return problem;
}

export const sendEffect: EffectHandler<"send"> = {
  async run(runtime, { to, ...message }) {
    // Where a person's chat is, and how it shows a message, depends on what the channel can do.
    await untilOpened(runtime, [...runtime.accounts.values()], runtime.signal);
    for (;;) {
      runtime.signal.throwIfAborted();
      try {
        const problem = await storeMessage(runtime, to, message);
        if (problem) runtime.log.error({ to, problem }, "A message was not sent");
        return { problem };
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
      }
    }
  },
};
