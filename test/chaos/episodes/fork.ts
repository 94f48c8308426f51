import type { Episode } from "../episode.ts";

/** A fork starts from the history, and what is said in it goes when it is discarded. */
export default {
  async play(stage) {
    const before = await stage.ask();
    await stage.chat.say("!fork");
    const card = await stage.expect(/^You are in the fork|^The fork .* was discarded/);
    const inside = await stage.ask();
    await stage.press(card, "Discard");
    await stage.expect(/^Discarded the fork/);
    const after = await stage.ask();
    stage.ensure(inside.seen.includes(before.text), "the fork lacks its parent's history");
    stage.ensure(after.seen.includes(before.text), "the parent has lost its history");
    stage.ensure(!after.seen.includes(inside.text), "a discarded fork's words are in its parent");
  },
} satisfies Episode;
