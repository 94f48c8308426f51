import type { Markdown } from "@forkline/sdk";
import { onePerSecond, type Platform } from "./platform.ts";

const REACTIONS = new Map([
  ["👍", "+1"],
  ["👎", "-1"],
  ["😄", "laugh"],
  ["😕", "confused"],
  ["❤", "heart"],
  ["🎉", "hooray"],
  ["🚀", "rocket"],
  ["👀", "eyes"],
]);

const asNumber = (typed: unknown): number | undefined => (typed ? Number(typed) : undefined);

/** A notice comes as one text node, whose blank lines the adapter would write as `&#xA;`. */
function splitAtBlankLines(block: Markdown.RootContent): Markdown.RootContent[] {
  const [only, ...others] = block.type === "paragraph" ? block.children : [];
  if (only?.type !== "text" || others.length > 0) return [block];
  return only.value
    .split(/\n{2,}/)
    .map((value) => ({ type: "paragraph", children: [{ type: "text", value }] }));
}

/** Comments are not edited, because a notification by e-mail shows only a comment's first text. */
export const github: Platform<{ comment: { body: string } }> = {
  limits: { textLength: 60_000, requestBytes: 5 * 1024 * 1024, pace: { account: onePerSecond(5) } },
  idFormat: {
    sender: /^\d+$/,
    hint: "Use the account's number, which https://api.github.com/users/<login> shows as id.",
  },
  needs: { userName: "GITHUB_BOT_USERNAME" },
  hasSendTimes: true,
  typedOptions: (options) => ({
    ...options,
    botUserId: asNumber(options.botUserId),
    installationId: asNumber(options.installationId),
  }),
  write: (tree, adapter) =>
    adapter.renderFormatted({ ...tree, children: tree.children.flatMap(splitAtBlankLines) }),
  // The adapter's `text` has lost code fences and the addresses of links.
  read: ({ raw }) => ({ text: raw.comment.body.replaceAll("\r\n", "\n") }),
  reactionName: (emoji) => REACTIONS.get(emoji.replace("\uFE0F", "")),
};
