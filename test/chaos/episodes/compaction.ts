import type { Episode } from "../episode.ts";

const THRESHOLD = 150_000;

/** A conversation past the threshold is compacted once, with one notice, and is answered. */
export default {
  config: () => ({ compaction: { thresholdTokens: THRESHOLD } }),
  async play(stage) {
    const large = stage.prompt({ inputTokens: THRESHOLD + 1 });
    await stage.chat.say(`${large.text} ${"filler ".repeat(200)}`);
    await stage.expect(large.answer);
    const next = await stage.ask();
    await stage.expect(/^Compacted the conversation/);
    stage.ensure(next.seen.includes("A short summary"), "the model did not get the summary");
    stage.ensure(!next.seen.includes(large.text), "the summarised turn is still sent");
  },
} satisfies Episode;
