/** Slack knows an emoji by a name such as `+1::skin-tone-3`, and the host by the emoji itself. */
import data, { type EmojiMartData } from "@emoji-mart/data" with { type: "json" };

/** The names are those of the emoji-data set, which Slack uses. */
const { emojis, aliases } = data as EmojiMartData;

/** The same emoji is written with and without the selector that asks for its coloured form. */
const withoutSelector = (emoji: string): string => emoji.replaceAll("\ufe0f", "");

/** Returns `:name:` for a workspace's own emoji. */
export function emojiOf(slackName: string): string {
  const [name = "", tone = "1"] = slackName.split("::skin-tone-");
  const skins = (emojis[name] ?? emojis[aliases[name] ?? ""])?.skins;
  return (skins?.[Number(tone) - 1] ?? skins?.[0])?.native ?? `:${name}:`;
}

/** Takes an emoji or `:name:`. Returns undefined for anything else. */
export function slackNameOf(emoji: string): string | undefined {
  const wanted = withoutSelector(emoji);
  for (const { id, skins } of Object.values(emojis)) {
    const index = skins.findIndex(({ native }) => withoutSelector(native) === wanted);
    if (index >= 0) return index === 0 ? id : `${id}::skin-tone-${index + 1}`;
  }
  return /^:(\S+):$/.exec(emoji)?.[1];
}
