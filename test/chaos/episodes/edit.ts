import type { Episode } from "../episode.ts";

/** An edit, a retry, an undo and a deletion each leave one answer in the chat, and a true history. */
export default {
  async play(stage) {
    const { chat } = stage;
    const [draft, edited] = [stage.prompt(), stage.prompt()];
    const id = await chat.say(draft.text);
    await stage.edit(id, edited, await stage.expect(draft.answer));
    stage.ensure(!edited.seen.includes(draft.text), "the words before an edit were sent again");

    edited.seen = "";
    await chat.say("!retry");
    await stage.expect(/^Answering again/);
    await stage.until("the model's call for a retry", () => edited.seen);
    stage.ensure(edited.seen.endsWith(edited.text), "a retry saw the answer that it replaces");

    const undone = await stage.ask();
    await chat.say("!undo");
    await stage.expect(/^Took the last exchange out/);

    const inThread = stage.app === "slack";
    const replier = inThread ? chat.at({ ...chat.place, threadId: String(id) }) : chat;
    await replier.say("!forget", inThread ? {} : { replyTo: id });
    await stage.expect(/^I have forgotten/, replier.place);

    const { seen } = await stage.ask();
    const count = seen.split(edited.text).length - 1;
    stage.ensure(!seen.includes(undone.text), "an exchange is back after its undo");
    stage.ensure(count === 1, `a forgotten message and its one answer are there ${count} times`);
  },
} satisfies Episode;
