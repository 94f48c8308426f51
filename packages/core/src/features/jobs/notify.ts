/** `notify`: the people whom a job's messages ping. The model's own text pings nobody. */

import type { Mentioned } from "@forkline/sdk";
import { DEFAULT_ASSISTANT } from "../../access/assistants.ts";
import { splitIdentity } from "../../access/identify.ts";
import { accountOf } from "../../channels/accounts.ts";
import { formatFor, type PartContent, piecesOfLongText } from "../../delivery/compose.ts";
import type { MessageText } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { Change } from "../../kernel/events.ts";
import type { Route } from "../../records/route.ts";
import { newId } from "../../support/ids.ts";
import { ownValue } from "../../support/objects.ts";
import { escapeMarkdown } from "../../support/strings.ts";

declare module "../../records/conversations.ts" {
  interface JobDetails {
    /** Names under `people`. */
    notify?: string[];
  }
}

/** Undefined for someone who cannot be in the chat: they lack its app, or it is another's direct chat. */
function mentionOf(ctx: Context, route: Route, name: string): Mentioned | undefined {
  const isDirect = route.place.chatType === "direct";
  if (isDirect && route.person.listedAs !== name) return undefined;
  const listed = ownValue(ctx.config().people, name)?.identities ?? [];
  const identities = (isDirect ? [route.person.identity ?? ""] : listed).map(splitIdentity);
  const id = identities.find(([channel]) => channel === route.channel)?.[1];
  return id === undefined ? undefined : { id, name };
}

/** A job's message with its mentions ahead of it, in a part of their own if they do not fit. */
export async function piecesWithMentions(
  ctx: Context,
  route: Route,
  text: MessageText,
  names: string[],
): Promise<PartContent[]> {
  const people = names.flatMap((name) => mentionOf(ctx, route, name) ?? []);
  const plugin = accountOf(ctx, route)?.plugin;
  if (people.length === 0) return piecesOfLongText(ctx, route, text);
  const line = people.map(({ name }) => `@${name}`).join(" ");
  if (!plugin?.mention) {
    const named =
      typeof text === "string"
        ? `${line}\n${text}`
        : { markdown: `${escapeMarkdown(line)}\n\n${text.markdown}` };
    return piecesOfLongText(ctx, route, named);
  }
  const [first, ...rest] = await piecesOfLongText(ctx, route, text);
  if (!first) return [];
  const content = plugin.mention(people, first.content);
  if ((content.size ?? content.text.length) <= formatFor(ctx, route).limit) {
    return [{ ...first, content, plain: `${line}\n${first.plain}` }, ...rest];
  }
  return [{ content: plugin.mention(people, { text: "" }), plain: line }, first, ...rest];
}

/** Whoever cannot be mentioned in the job's chat gets a copy of the message in their own. */
export function copiesToNotify(
  ctx: Context,
  route: Route,
  message: MessageText,
  names: string[],
): Change[] {
  const text = typeof message === "string" ? escapeMarkdown(message) : message.markdown;
  const author = route.assistant ?? DEFAULT_ASSISTANT;
  return names
    .filter((name) => ownValue(ctx.config().people, name) && !mentionOf(ctx, route, name))
    .flatMap((to) => startEffect(ctx, { kind: "send", input: { id: newId(), to, text, author } }));
}
