import type { VNode } from "preact";

const OPENERS = [
  ["Hello! What can you do?", "Start a conversation"],
  ["/help", "See every command"],
  ["/threading", "See which answers quote you"],
] as const;

interface Props {
  assistant: string;
  hasModel: boolean;
  say(text: string): void;
}

/** What an empty conversation shows. */
export function Welcome({ assistant, hasModel, say }: Props): VNode {
  return (
    <div class="empty">
      <img src="icon.svg" alt="" width="48" height="48" />
      <h2>Talk to {assistant}</h2>
      <p>Reply to any message to quote it, or branch from it to try another way.</p>
      {!hasModel && (
        <p>
          No model is set, so your words are only echoed. For Claude, set{" "}
          <code>ANTHROPIC_API_KEY</code> and start again.
        </p>
      )}
      <div class="openers">
        {OPENERS.map(([text, what]) => (
          <button key={text} type="button" class="card" onClick={() => say(text)}>
            <b>{text}</b>
            <span class="muted">{what}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
