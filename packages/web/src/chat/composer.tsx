import type { SessionView } from "@forkline/gateway/views";
import type { CommandInfo } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";
import type { Actions } from "./actions.ts";
import { CommandMenu, commandsFor } from "./command-menu.tsx";
import { DraftFile } from "./file.tsx";
import { Excerpt } from "./message.tsx";
import { useObserved } from "./observable.ts";
import { Recorder } from "./recorder.tsx";
import { fitToText, hasKeyboard } from "./text-field.ts";

export type Limits = NonNullable<SessionView["chat"]>;

interface Props {
  actions: Actions;
  assistant: string;
  limits: Limits;
  canStop: boolean;
  /** One of the messages is being edited, and has the focus. */
  isEditing: boolean;
  editLast: (() => void) | undefined;
}

export function Composer({
  actions,
  assistant,
  limits,
  canStop,
  isEditing,
  editLast,
}: Props): VNode {
  const { chat } = actions;
  const draft = useObserved(chat.draft);
  const { text, quote, attached } = draft.written;
  const [step, setStep] = useState(0);
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const commands = commandsFor(text, chat.commands);
  const active = commands.at(step % commands.length);
  const endReply = (): void => draft.set({ quote: undefined });

  useEffect(() => {
    if (!isEditing && (quote || hasKeyboard())) input.current?.focus({ preventScroll: true });
  }, [quote, isEditing]);
  useLayoutEffect(() => fitToText(input.current), [text]);

  function write(next: string): void {
    draft.set({ text: next });
    setStep(0);
  }

  function complete({ name }: CommandInfo): void {
    write(`/${name} `);
    input.current?.focus();
  }

  function attach(files: FileList | null | undefined): void {
    if (files?.length) draft.attach(Array.from(files), limits.attachmentBytes);
  }

  function send(): void {
    if (draft.isEmpty) return;
    const most = limits.messageCharacters;
    if (draft.written.text.length <= most) void actions.send(draft.take());
    else
      draft.set({}, [
        `That is over ${most.toLocaleString()} characters. Shorten it, or attach it as a file.`,
      ]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const menuKeys = active && {
      ArrowDown: () => setStep(step + 1),
      ArrowUp: () => setStep(step - 1),
      Tab: () => complete(active),
      Enter: () => complete(active),
    };
    const keys: Record<string, (() => unknown) | undefined> = {
      Escape: endReply,
      Enter: hasKeyboard() ? send : undefined,
      ArrowUp: draft.isEmpty ? editLast : undefined,
      ...menuKeys,
    };
    const action = event.isComposing || event.shiftKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <form class="composer">
      {active && <CommandMenu commands={commands} active={active} choose={complete} />}
      {draft.problems.length > 0 && (
        <div class="refused">
          <Problem text={draft.problems.join("\n")} />
          <IconButton icon="close" label="Dismiss" onClick={() => draft.set({}, [])} />
        </div>
      )}
      <div class="field">
        {quote && (
          <div class="quote">
            <Excerpt of={quote} assistant={assistant} />
            <IconButton icon="close" label="Cancel the reply" onClick={endReply} />
          </div>
        )}
        <ul class="attachments">
          {attached.map((file) => (
            <DraftFile key={file.id} file={file} remove={() => draft.detach(file)} />
          ))}
        </ul>
        <div class="line">
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ currentTarget }) => {
              attach(currentTarget.files);
              currentTarget.value = "";
            }}
          />
          <IconButton icon="plus" label="Attach files" onClick={() => picker.current?.click()} />
          <textarea
            ref={input}
            rows={1}
            aria-label="Message"
            aria-controls={active && "commands"}
            aria-activedescendant={active && `command-${active.name}`}
            placeholder={hasKeyboard() ? "Message, or / for commands" : "Message"}
            value={text}
            onInput={({ currentTarget }) => write(currentTarget.value)}
            // The browser goes on to paste the text that comes with a picture, as from a spreadsheet.
            onPaste={({ clipboardData }) => attach(clipboardData?.files)}
            onKeyDown={onKeyDown}
          />
          {/* Stop has a place of its own, so that a second click on Send never lands on it. */}
          {canStop && (
            <IconButton
              icon="stop"
              label="Stop"
              class="stop"
              onClick={() => chat.command("/stop")}
            />
          )}
          <Recorder
            recorded={(file) => draft.attach([file], limits.attachmentBytes, true)}
            failed={(problem) => draft.set({}, [problem])}
          />
          <IconButton
            icon="send"
            label="Send"
            class="primary"
            disabled={draft.isEmpty}
            onClick={send}
          />
        </div>
      </div>
    </form>
  );
}
