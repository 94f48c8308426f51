import { onePerSecond, type Platform } from "./platform.ts";

interface Activity {
  text?: string;
  from?: { aadObjectId?: string };
  recipient?: { id: string };
  entities?: { type: string; text?: string; mentioned?: { id: string } }[];
}

const EMOJI = new Map([
  ["like", "👍"],
  ["heart", "❤️"],
  ["laugh", "😆"],
  ["surprised", "😮"],
  ["sad", "🙁"],
  ["angry", "😠"],
]);

export const teams: Platform<Activity> = {
  // A message may have about 28 KB, and a character takes up to four bytes.
  limits: {
    textLength: 6000,
    buttonCount: 5,
    editIntervalMs: 1500,
    pace: { direct: onePerSecond(7), group: onePerSecond(7) },
  },
  edits: true,
  typing: true,
  needs: { appId: "TEAMS_APP_ID", appPassword: "TEAMS_APP_PASSWORD" },
  hasSendTimes: true,
  write: (tree, adapter) => adapter.renderFormatted(tree),
  // The adapter's `text` has lost everything between a < and a >.
  read({ raw: { text = "", entities = [], recipient }, isMention }) {
    const own = entities.find(({ mentioned }) => mentioned && mentioned.id === recipient?.id);
    const words = text
      .replace(own?.text ?? "", "")
      .replace(/<at>([^<]*)<\/at>/g, "@$1")
      .replaceAll("&nbsp;", " ");
    return { text: words.trim(), mentioned: isMention === true };
  },
  aliasesIn: ({ from }) => [from?.aadObjectId],
  emojiOf: ({ rawEmoji }) => EMOJI.get(rawEmoji),
};
