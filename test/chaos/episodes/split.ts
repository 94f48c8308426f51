import { type Episode, toolCall } from "../episode.ts";

/** A new subject moves to a conversation of its own, or stays, as the person chooses. */
export default {
  async play(stage) {
    // The choices alternate, so that no preference is learned and the offer keeps coming.
    for (const moves of [true, false]) {
      const old = await stage.ask();
      const pivot = stage.prompt(toolCall("offer_split"));
      await stage.chat.say(pivot.text);
      await stage.press(await stage.expect(/a new subject/), moves ? "New thread" : "Stay here");
      if (moves) await stage.expect(/^Continuing in a new thread/);
      await stage.expect(pivot.answer);
      const isApart = !pivot.seen.includes(old.text);
      stage.ensure(isApart === moves, "the new subject is in the wrong conversation");
    }
  },
} satisfies Episode;
