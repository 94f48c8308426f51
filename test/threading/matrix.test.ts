import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { APPS, World } from "../support/world.ts";

const LIMIT = { telegram: 4096, discord: 2000, slack: 4000 };
const paragraph = (app, name) => `${name} ${"word ".repeat((LIMIT[app] * 0.7) / 5)}${name}-end`;

/** What the model writes, in two deltas, and how each part of the answer begins. */
const ANSWERS = {
  short: () => ({ deltas: ["Opening ", "words. THE END"], parts: ["Opening"] }),
  "three-part": (app) => ({
    deltas: [
      "Opening ",
      `${["one", "two", "three"].map((name) => paragraph(app, name)).join("\n\n")} THE END`,
    ],
    parts: ["Opening one", "two", "three"],
  }),
  tagged: () => ({
    deltas: ["[[reply_to_current]] Opening ", "words. THE END"],
    parts: ["Opening"],
  }),
  "after a compaction notice": () => ({
    deltas: ["Opening ", "words. THE END"],
    parts: ["Compacted", "Opening"],
  }),
};

/** Which parts quote the question, written out by hand. */
const QUOTES = {
  off: { short: [0], "three-part": [0, 0, 0], tagged: [1], "after a compaction notice": [0, 0] },
  first: { short: [1], "three-part": [1, 0, 0], tagged: [1], "after a compaction notice": [1, 1] },
  all: { short: [1], "three-part": [1, 1, 1], tagged: [1], "after a compaction notice": [1, 1] },
};

const product = (...lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

describe.each(product(["off", "first", "all"], [true, false]))(
  "replyToMode %s, streaming %s",
  (mode, streaming) => {
    let world: World;
    const channels = (rules) => ({ channels: Object.fromEntries(APPS.map((app) => [app, rules])) });

    beforeAll(async () => {
      world = await World.open({
        apps: APPS,
        config: channels({ replyToMode: mode, streaming, dmPolicy: "open" }),
      });
      await world.start();
    });
    afterAll(() => world.close());

    let nextUser = 3;
    const open = {
      direct: (app) => world.direct(app, nextUser++),
      group: (app) => world.group(app),
      thread: (app) => world.thread(app),
    };

    /** Leaves the place's conversation so large that its next turn is compacted. */
    async function fill(chat) {
      // Under first and all, each top-level message in a Slack channel starts a conversation of its own.
      const isOwnConversation =
        chat.app === "slack" &&
        chat.place.chatType !== "direct" &&
        !chat.place.threadId &&
        mode !== "off";
      world.model.script({ text: `Filler ${"and more ".repeat(50)}`, inputTokens: 200_000 });
      const filler = await chat.ask("Fill it", "Filler");
      return isOwnConversation ? chat.at(filler.place) : chat;
    }

    test.each(product(APPS, Object.keys(open), Object.keys(ANSWERS)))(
      "%s, %s, %s",
      async (app, where, kind) => {
        let chat = await open[where](app);
        if (kind === "after a compaction notice") chat = await fill(chat);
        const before = chat.messages().length;
        const { deltas, parts } = ANSWERS[kind](app);
        const { hold, release } = gate();
        world.model.script({ deltas, hold, holdAfter: 1 });

        const question = await chat.say("A question");
        if (streaming)
          await chat.driver.until(() =>
            chat.messages().some(({ text }) => text.includes("Opening")),
          );
        release();
        const last = await chat.next("THE END");
        const seen = (await chat.at(last.place).settle()).slice(before);

        expect(
          seen.map((message, index) => chat.read(message).slice(0, parts[index]?.length)),
        ).toEqual(parts);
        const answer = seen.find(({ text }) => text.includes("Opening"));
        expect(answer.revisions.length > 1).toBe(streaming);
        expect(answer.revisions.join()).not.toMatch(/\[|reply/);

        const asked = chat.place.threadId;
        const thread = app === "slack" && mode !== "off" ? (asked ?? question) : asked;
        const quotes = QUOTES[mode][kind].map((quotes) =>
          quotes && app !== "slack" ? question : undefined,
        );
        expect(seen.map(({ place }) => place.threadId)).toEqual(parts.map(() => thread));
        expect(seen.map(({ replyToId }) => replyToId)).toEqual(quotes);
        expect(world.refused()).toEqual([]);
      },
    );
  },
);
