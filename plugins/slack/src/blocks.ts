import type { Button, Rendered } from "@forkline/sdk";
import type { KnownBlock } from "@slack/web-api";
import { MAX_UPDATE_BYTES } from "./config.ts";
import { escapeText } from "./markup.ts";
import { mentionedIn } from "./mention.ts";

/** What a post and an update have in common. `text` is for notifications; people see `blocks`. */
export interface Body {
  text: string;
  blocks: KnownBlock[];
  parse: "none";
}

/** Content that did not come from `render` is plain text, and goes in a block that has no markup. */
export function toBody(content: Rendered, buttons: Button[] = []): Body {
  const { text } = content;
  const plain = plainOf(content);
  const rendered = plain !== undefined;
  const users = mentionedIn(content);
  const blocks: KnownBlock[] = users.length > 0 ? [mentions(users)] : [];
  if (text) blocks.push(rendered ? { type: "markdown", text } : literal(text));
  if (buttons.length > 0) blocks.push(actions(buttons));
  const ahead = users.map((id) => `<@${id}> `).join("");
  return { text: ahead + notification(rendered ? plain : text), blocks, parse: "none" };
}

/** A caption is plain text, because an upload has no way to keep Slack from unfurling its links. */
export function toCaptionBlocks(content: Rendered, buttons?: Button[]): KnownBlock[] {
  return toBody({ text: plainOf(content) ?? content.text }, buttons).blocks;
}

function plainOf({ extra }: Rendered): string | undefined {
  const plain = extra && typeof extra === "object" && "plain" in extra ? extra.plain : undefined;
  return typeof plain === "string" ? plain : undefined;
}

function literal(text: string): KnownBlock {
  return {
    type: "rich_text",
    elements: [{ type: "rich_text_section", elements: [{ type: "text", text }] }],
  };
}

function mentions(userIds: string[]): KnownBlock {
  const elements = userIds.flatMap((user_id) => [
    { type: "user", user_id } as const,
    { type: "text", text: " " } as const,
  ]);
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
}

function actions(buttons: Button[]): KnownBlock {
  return {
    type: "actions",
    elements: buttons.map(({ label, value }, index) => ({
      type: "button",
      action_id: `forkline:${index}`,
      text: { type: "plain_text", text: label },
      value,
    })),
  };
}

/** Plain text is not measured in bytes beforehand, so its copy is cut to what an update takes. */
function notification(plain: string): string {
  const escaped = escapeText(plain);
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(MAX_UPDATE_BYTES));
  return escaped.slice(0, read).replace(/&\w*$/, "");
}
