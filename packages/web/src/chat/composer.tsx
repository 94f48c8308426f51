import type { SessionView } from "@forkline/gateway/views";
import type { ChatMessage } from "@forkline/plugin-webchat/protocol";
import type { CommandInfo } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";
import { keep, recall } from "../storage.ts";
import type { Chat } from "./chat.ts";
import { CommandMenu, commandsFor } from "./command-menu.tsx";
import { Excerpt } from "./message.tsx";
import { fitToText, hasKeyboard } from "./text-field.ts";
import { problemWith, readUpload } from "./uploads.ts";

export type Limits = NonNullable<SessionView["chat"]>;

interface Props {
  chat: Chat;
  assistant: string;
  limits: Limits;
  /** The assistant is writing. */
  busy: boolean;
  replyTo: ChatMessage | undefined;
  endReply(): void;
  /** One of the messages is being edited, and has the focus. */
  isEditing: boolean;
  editLast(): void;
}

export function Composer(props: Props): VNode {
  const { chat, assistant, limits, busy, replyTo, endReply, isEditing, editLast } = props;
  const [text, setText] = useState(() => recall<string>("sessionStorage", "draft") ?? "");
  const [files, setFiles] = useState<File[]>([]);
  const [problem, setProblem] = useState<string>();
  const [step, setStep] = useState(0);
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const commands = commandsFor(text, chat.commands);
  const active = commands.at(step % commands.length);
  const isEmpty = !text.trim() && files.length === 0;

  useEffect(() => {
    if (!isEditing && (replyTo || hasKeyboard())) input.current?.focus({ preventScroll: true });
  }, [replyTo, isEditing]);
  useLayoutEffect(() => {
    keep("sessionStorage", "draft", text);
    fitToText(input.current);
  }, [text]);

  function write(next: string): void {
    setText(next);
    setStep(0);
    setProblem(undefined);
  }

  function complete({ name }: CommandInfo): void {
    write(`/${name} `);
    input.current?.focus();
  }

  function attach(added: FileList | null | undefined, event?: Event): void {
    if (!added?.length) return;
    event?.preventDefault();
    const all = [...files, ...Array.from(added)];
    const refusal = problemWith(all, limits.attachmentBytes);
    setProblem(refusal);
    if (!refusal) setFiles(all);
  }

  async function send(): Promise<void> {
    if (isEmpty) return;
    if (text.length > limits.messageCharacters) {
      const most = limits.messageCharacters.toLocaleString();
      return setProblem(`That is over ${most} characters. Shorten it, or attach it as a file.`);
    }
    write("");
    setFiles([]);
    try {
      const uploads = files.length > 0 ? await Promise.all(files.map(readUpload)) : undefined;
      chat.say({ text: text.trimEnd(), replyToId: replyTo?.id, files: uploads });
      endReply();
    } catch (error) {
      setText(text);
      setFiles(files);
      setProblem(reasonOf(error));
    }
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
      ArrowUp: isEmpty ? editLast : undefined,
      ...menuKeys,
    };
    const action = event.isComposing || event.shiftKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <form
      class="composer"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => attach(event.dataTransfer?.files, event)}
    >
      {active && <CommandMenu commands={commands} active={active} choose={complete} />}
      <Problem text={problem} />
      <div class="field">
        {replyTo && (
          <div class="quote">
            <Excerpt of={replyTo} assistant={assistant} />
            <IconButton icon="close" label="Cancel the reply" onClick={endReply} />
          </div>
        )}
        <ul class="files">
          {files.map((file, index) => (
            <li key={index}>
              <Icon name="file" />
              <span>{file.name}</span>
              <IconButton
                icon="close"
                label={`Remove ${file.name}`}
                onClick={() => setFiles(files.toSpliced(index, 1))}
              />
            </li>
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
            placeholder="Message, or / for commands"
            value={text}
            onInput={({ currentTarget }) => write(currentTarget.value)}
            onPaste={(event) => attach(event.clipboardData?.files, event)}
            onKeyDown={onKeyDown}
          />
          {busy && isEmpty ? (
            <IconButton
              icon="stop"
              label="Stop"
              class="primary"
              onClick={() => chat.command("/stop")}
            />
          ) : (
            <IconButton
              icon="send"
              label="Send"
              class="primary"
              disabled={isEmpty}
              onClick={send}
            />
          )}
        </div>
      </div>
    </form>
  );
}
