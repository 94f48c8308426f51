import { parseMarkdown, type Rendered } from "@forkline/sdk";
import { type Check, ensure, ensureEqual, ensureJson, onlyIf, show } from "../check.ts";

/** Every kind of node that `render` can be given. Each has the word "kept". */
const SAMPLES = [
  ...["kept", "**kept**", "*kept*", "~~kept~~", "`kept`", "***a `kept` b***", "a  \nkept"],
  ...["# kept", "> kept", "- kept", "1. a\n   - kept", "- [x] kept", "a\n\n---\n\nkept"],
  ...["```js\nkept\n```", "[kept](https://example.org)", "[a](https://example.org/kept)"],
  ...["![kept](https://example.org/a.png)", "| a |\n|---|\n| kept |", "<b>kept</b> & 🙂"],
];

export const sizeOf = (content: Rendered): number => content.size ?? content.text.length;

export const rendering: Check[] = [
  {
    name: "render keeps the words of every kind of Markdown",
    fix: "Return { text } at once, with no promise. Give the nodes that you do not handle to toPlainText from forkline/sdk, and keep a link's address.",
    blocksLaterChecks: true,
    async run(trial) {
      onlyIf(trial.plugin.render, "The plugin has no render.");
      for (const sample of SAMPLES) {
        const what = `render of ${show(sample)}`;
        // In an array, so that a promise is not taken for its value.
        const [content] = await trial.deadline.step(what, () => [trial.render(sample)]);
        ensure(typeof content?.text === "string", `${what} gave ${show(content)}, with no text.`);
        ensureJson(what, content);
        ensure(JSON.stringify(content).includes("kept"), `${what} lost a word: ${show(content)}`);
      }
    },
  },
  {
    name: "render is pure",
    fix: "The host renders a tree many times while it splits and streams. Do not change the tree, and keep no state between calls.",
    async run({ plugin }) {
      onlyIf(plugin.render, "The plugin has no render.");
      const markdown = SAMPLES.join("\n\n");
      const tree = parseMarkdown(markdown);
      const first = plugin.render(tree);
      const isUnchanged = JSON.stringify(tree) === JSON.stringify(parseMarkdown(markdown));
      ensure(isUnchanged, "render changed the tree that it was given.");
      ensureEqual("The second result for one tree", plugin.render(tree), first);
    },
  },
  {
    name: "render measures text, so that the host can split it",
    fix: "Never shorten text in render. Give size in the unit of limits.textLength, or leave it out for text.length.",
    async run(trial) {
      onlyIf(trial.plugin.render, "The plugin has no render.");
      const { textLength } = trial.plugin.limits;
      const [small, large] = ["🙂", "a".repeat(textLength * 2)].map((text) => trial.render(text));
      ensure(small && sizeOf(small) <= textLength, "One emoji does not fit limits.textLength.");
      ensure(large && sizeOf(large) > textLength, "Twice limits.textLength is said to fit.");
    },
  },
];
