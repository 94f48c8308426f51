import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Episode, toolCall } from "../episode.ts";

/** A tool runs only after Allow, and once. If a kill cuts it off, the model is told so. */
export default {
  config({ dir }) {
    copyFileSync(new URL("../../tools/module.mjs", import.meta.url), join(dir, "module.mjs"));
    return { modules: ["./module.mjs"] };
  },
  async play(stage) {
    const label = crypto.randomUUID();
    const runs = (): number =>
      readFileSync(join(stage.world.dir, "events.log"), "utf8").split(label).length - 1;
    const prompt = stage.prompt(toolCall("stamp", { label }));
    await stage.chat.say(prompt.text);
    const question = await stage.expect(new RegExp(`^Run .*${label}`, "s"));
    stage.ensure(runs() === 0, "the tool ran before it was allowed");
    await stage.press(question, "Allow");
    await stage.expect(prompt.answer);
    const wasCutOff = /outcome (is )?unknown/i.test(prompt.seen.split(prompt.text).at(-1) ?? "");
    stage.ensure(runs() === 1 || (wasCutOff && runs() === 0), `the tool ran ${runs()} times`);
  },
} satisfies Episode;
