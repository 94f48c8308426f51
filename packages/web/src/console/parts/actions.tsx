/** Buttons that change something, and what came of pressing them. */
import type { Topic } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLive } from "../../gateway/live.ts";

export interface Outcome {
  text: string;
  isError?: boolean;
}

export interface Poster {
  /** Posts to a path. `told` makes the outcome of the answer. Resolves to whether it worked. */
  post<T>(path: string, told?: string | ((answer: T) => Outcome)): Promise<boolean>;
  isBusy: boolean;
  outcome?: Outcome;
}

/** `topics` are read again after each post. */
export function usePoster(...topics: Topic[]): Poster {
  const live = useLive();
  const [state, setState] = useState<Omit<Poster, "post">>({ isBusy: false });
  const post: Poster["post"] = async (path, told) => {
    setState({ isBusy: true });
    try {
      const answer = await live.api.post<never>(path);
      const outcome = typeof told === "string" ? { text: told } : told?.(answer);
      setState({ isBusy: false, outcome });
      return true;
    } catch (error) {
      setState({ isBusy: false, outcome: { text: reasonOf(error), isError: true } });
      return false;
    } finally {
      live.changed("health", ...topics);
    }
  };
  return { ...state, post };
}

export function Told({ outcome }: { outcome: Outcome | undefined }): VNode | null {
  if (!outcome) return null;
  const { text, isError } = outcome;
  return (
    <p class={isError ? "told problem" : "told success"} role={isError ? "alert" : "status"}>
      {text}
    </p>
  );
}

interface ButtonProps {
  children: string;
  tone?: "primary" | "danger";
  disabled?: boolean;
  onPress(): unknown;
}

/** The second click of a double click does nothing, whichever button it lands on. */
export function ActionButton({ children, tone, disabled, onPress }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${tone ?? ""}`}
      disabled={disabled}
      onClick={({ detail }) => detail > 1 || onPress()}
    >
      {children}
    </button>
  );
}

interface QuestionProps {
  title: string;
  children: ComponentChildren;
  /** The label of the button that goes ahead. */
  confirm: string;
  onConfirm(): unknown;
  onClose(): void;
}

/** Asks before something that cannot be undone. The focus starts on the way out. */
function Question({ title, children, confirm, onConfirm, onClose }: QuestionProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const goAhead = (): void => {
    dialog.current?.close();
    onConfirm();
  };
  return (
    <dialog ref={dialog} class="card question" aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <div class="controls">
        <ActionButton onPress={() => dialog.current?.close()}>Go back</ActionButton>
        <ActionButton tone="danger" onPress={goAhead}>
          {confirm}
        </ActionButton>
      </div>
    </dialog>
  );
}

type AskingProps = Omit<QuestionProps, "onClose"> & { label: string; disabled?: boolean };

/** A button that asks first. The question's children are only rendered while it is open. */
export function AskingButton({ label, disabled, ...question }: AskingProps): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <ActionButton disabled={disabled} onPress={() => setAsking(true)}>
        {label}
      </ActionButton>
      {isAsking && <Question {...question} onClose={() => setAsking(false)} />}
    </>
  );
}
