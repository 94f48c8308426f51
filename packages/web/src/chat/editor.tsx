import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../parts/page.tsx";
import { fitToText, hasKeyboard } from "./text-field.ts";

interface Props {
  original: string;
  mostCharacters: number;
  save(text: string): void;
  close(): void;
}

/** Takes the place of a person's message while they change its text. */
export function Editor({ original, mostCharacters, save, close }: Props): VNode {
  const [text, setText] = useState(original);
  const input = useRef<HTMLTextAreaElement>(null);
  const isTooLong = text.length > mostCharacters;
  const canSave = text.trim() !== "" && !isTooLong;
  useLayoutEffect(() => fitToText(input.current), [text]);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(original.length, original.length);
  }, []);

  function submit(): void {
    if (!canSave) return;
    if (text.trimEnd() !== original) save(text.trimEnd());
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Escape") close();
    if (event.key !== "Enter" || !hasKeyboard()) return;
    event.preventDefault();
    submit();
  }

  return (
    <div class="editor">
      <textarea
        ref={input}
        rows={1}
        aria-label="New text"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {isTooLong && (
        <Problem text={`That is over ${mostCharacters.toLocaleString()} characters. Shorten it.`} />
      )}
      <div class="choices">
        <button type="button" class="button" onClick={close}>
          Cancel
        </button>
        <button type="button" class="button primary" disabled={!canSave} onClick={submit}>
          Save
        </button>
      </div>
    </div>
  );
}
