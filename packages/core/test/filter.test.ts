import { createReplyToModeFilter, createReplyToModeFilterForChannel } from "@forkline/core";
import { describe, expect, test } from "vitest";

const PARTS = {
  plain: { replyToId: "m" },
  named: { replyToId: "m", replyToTag: true },
  current: { replyToId: "m", replyToCurrent: true },
  notice: { replyToId: "m", isCompactionNotice: true },
  taggedNotice: { replyToId: "m", isCompactionNotice: true, replyToTag: true },
  untargeted: { replyToTag: true },
};
const KINDS = Object.keys(PARTS);

/** The parts that keep their target: as the turn's first answer part, and after one. */
const TABLE = [
  ["off", false, [], []],
  ["off", true, ["named", "current"], ["named", "current"]],
  ...[false, true].flatMap((tags) => [
    [
      "first",
      tags,
      ["plain", "named", "current", "notice", "taggedNotice"],
      ["notice", "taggedNotice"],
    ],
    ["all", tags, KINDS.slice(0, 5), KINDS.slice(0, 5)],
  ]),
];

const sequences = (length) =>
  length === 0
    ? [[]]
    : sequences(length - 1).flatMap((rest) => KINDS.map((kind) => [...rest, kind]));

describe("the reply filter", () => {
  test.each(TABLE)(
    "under %s, with tags allowed: %s, follows its table for every turn of four parts",
    (mode, tags, before, after) => {
      for (const turn of sequences(4)) {
        const filter = createReplyToModeFilter(mode, { allowExplicitReplyTagsWhenOff: tags });
        const firstAnswer = turn.findIndex((kind) => ["plain", "named", "current"].includes(kind));
        turn.forEach((kind, index) => {
          const part = Object.freeze({ text: "kept", ...PARTS[kind] });
          const keeps = (firstAnswer !== -1 && index > firstAnswer ? after : before).includes(kind);
          expect(filter(part), `${turn} at ${index}`).toEqual({
            ...part,
            replyToId: keeps ? "m" : undefined,
          });
        });
      }
    },
  );

  test("refuses tags under off unless it is told otherwise", () => {
    expect(createReplyToModeFilter("off")(PARTS.named).replyToId).toBeUndefined();
  });

  test("has a slot of its own for each turn", () => {
    createReplyToModeFilter("first")(PARTS.plain);
    expect(createReplyToModeFilter("first")(PARTS.plain).replyToId).toBe("m");
  });
});

describe("a channel's filter under off", () => {
  const plugin = (threading) => ({ threading: { style: "quote", ...threading } });
  const plugins = new Map([
    ["silent", plugin({})],
    ["strict", plugin({ allowExplicitReplyTagsWhenOff: false })],
    ["old", plugin({ allowTagsWhenOff: false })],
    ["both", plugin({ allowExplicitReplyTagsWhenOff: true, allowTagsWhenOff: false })],
  ]);
  const keepsTag = (channel, context = {}) =>
    createReplyToModeFilterForChannel("off", channel, { plugins, ...context })(PARTS.named)
      .replyToId === "m";

  test.each([
    ["silent", true],
    [" SILENT ", true],
    ["strict", false],
    ["old", false],
    ["both", true],
    ["unregistered", false],
    [undefined, false],
    [" WebChat", true],
  ])("on %j keeps a tag: %s", (channel, keeps) => {
    expect(keepsTag(channel)).toBe(keeps);
  });

  test("takes the account's word, then the channel's, before the plugin's", () => {
    const strict = {
      allowExplicitReplyTagsWhenOff: true,
      accounts: { work: { allowExplicitReplyTagsWhenOff: false } },
    };
    const config = { channels: { strict } };
    expect(keepsTag("strict", { config })).toBe(true);
    expect(keepsTag("strict", { config, accountId: "work" })).toBe(false);
  });
});
