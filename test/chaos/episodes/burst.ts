import type { Episode } from "../episode.ts";

/** Two messages in a row get one answer, and the second needs no mention. */
export default {
  inGroup: true,
  async play(stage) {
    // The first piece alone is never answered, so only a restart with both gives an answer.
    const first = stage.prompt({ hold: new Promise(() => {}), holdAfter: 0 });
    const second = stage.prompt();
    await stage.chat.say(first.text);
    await stage.chat.say(second.text, { mention: false });
    await stage.expect(second.answer);
    stage.ensure(second.seen.split(first.text).length === 2, "the first piece did not come once");
  },
} satisfies Episode;
