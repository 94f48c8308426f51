import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that outlives the components that show it. */
export class Observable {
  readonly #listeners = new Set<() => void>();

  /** Returns a function that removes the listener. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Renders the component again after each change of the state. */
export function useObserved<State extends Observable>(state: State): State {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => state.subscribe(() => render(undefined)), [state]);
  return state;
}
