import { type Episode, toolCall } from "../episode.ts";
import approval from "./approval.ts";

/** A correction joins a turn that waits at a tool call, and is the only message to be answered. */
export default {
  config: approval.config,
  async play(stage) {
    const label = crypto.randomUUID();
    const first = stage.prompt(toolCall("stamp", { label }));
    await stage.chat.say(first.text);
    await stage.expect(new RegExp(`^Run .*${label}`, "s"));
    const correction = await stage.ask();
    const sinceFirst = correction.seen.split(first.text).at(-1) ?? "";
    const inOrder = new RegExp(`Denied.*${correction.text}`, "s");
    stage.ensure(inOrder.test(sinceFirst), "the correction does not follow the call's result");
  },
} satisfies Episode;
