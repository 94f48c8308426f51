import type { Episode } from "../episode.ts";

/** A job's result is shown once, and the conversation that started it learns of it. */
export default {
  async play(stage) {
    const task = stage.prompt();
    await stage.chat.say(`!bg ${task.text}`);
    await stage.expect(/^Started in the background/);
    await stage.expect(task.answer);
    const next = await stage.ask();
    stage.ensure(next.seen.includes(task.text), "the job's result did not reach its parent");
  },
} satisfies Episode;
