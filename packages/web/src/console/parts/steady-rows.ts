/**
 * Keeps the row under the pointer where it is, so that a click never lands on another one. The list
 * keeps its order while the pointer is on a row, and all that lies above the pointer keeps its height.
 */
import { useEffect, useMemo, useReducer } from "preact/hooks";

/** A finger leaves the screen between the taps of a double tap. */
const LINGER_MS = 1000;

export interface RowProps<T> {
  row: T;
  /** The row has left the list, and is still shown for the pointer's sake or for its result. */
  isGone: boolean;
  /** Shows the row until the page is left, because it has a result to tell. */
  keep(): void;
}

export interface SteadyRows<T> {
  rows: (RowProps<T> & { key: string })[];
  /** How many new rows wait for the pointer to leave. */
  heldBack: number;
  /** For the element around the list and its heading. Rows are marked with `data-row`. */
  handlers: { onPointerOver(event: PointerEvent): void; onPointerLeave(): void };
}

/** One pointer is over one list at a time. */
let fixed: { owner?: object; elements: HTMLElement[] } = { elements: [] };

function elementsAbove(element: Element | null): HTMLElement[] {
  if (!element?.parentElement || element.matches(".page")) return [];
  const siblings = [...element.parentElement.children] as HTMLElement[];
  const earlier = siblings.slice(0, siblings.indexOf(element as HTMLElement));
  return [...earlier, ...elementsAbove(element.parentElement)];
}

function fixHeights(owner: object, elements: HTMLElement[]): void {
  const heights = elements.map((element) => element.getBoundingClientRect().height);
  for (const { style } of fixed.elements) Object.assign(style, { height: "", overflowY: "" });
  for (const [index, { style }] of elements.entries()) {
    Object.assign(style, { height: `${heights[index]}px`, overflowY: "clip" });
  }
  fixed = { owner, elements };
}

// A height that suited one width is wrong for another.
window.addEventListener("resize", () => fixHeights({}, []));

/** New rows can only join a held list at its end. */
function heldOrder(shown: string[], current: string[]): string[] {
  const known = new Set(shown);
  return [...shown, ...current.slice(current.findLastIndex((key) => known.has(key)) + 1)];
}

/** A kept row stays ahead of the row that it was ahead of. */
function freeOrder(shown: string[], current: string[], kept: Set<string>): string[] {
  const order = [...current];
  let position = order.length;
  for (const key of shown.toReversed()) {
    if (order.includes(key)) position = order.indexOf(key);
    else if (kept.has(key)) order.splice(position, 0, key);
  }
  return order;
}

/** `query` stands for the page and filter that the rows answer. A new one starts the list afresh. */
export function useSteadyRows<T>(
  rows: T[],
  keyOf: (row: T) => string,
  query: unknown,
): SteadyRows<T> {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const list = useMemo(
    () => ({
      query,
      shown: new Map<string, T>(),
      kept: new Set<string>(),
      isHeld: false,
      timer: 0,
    }),
    [query],
  );
  const unfix = (): void => void (fixed.owner === list && fixHeights(list, []));
  useEffect(() => unfix, [list]);

  const current = new Map(rows.map((row) => [keyOf(row), row]));
  const [before, now] = [[...list.shown.keys()], [...current.keys()]];
  const order = list.isHeld ? heldOrder(before, now) : freeOrder(before, now, list.kept);
  list.shown = new Map(order.map((key) => [key, current.get(key) ?? (list.shown.get(key) as T)]));

  const releaseSoon = (then = (): void => {}): void => {
    clearTimeout(list.timer);
    list.timer = window.setTimeout(() => {
      list.isHeld = false;
      then();
      render();
    }, LINGER_MS);
  };
  return {
    rows: [...list.shown].map(([key, row]) => {
      return { key, row, isGone: !current.has(key), keep: () => void list.kept.add(key) };
    }),
    heldBack: now.filter((key) => !list.shown.has(key)).length,
    handlers: {
      onPointerOver({ target, currentTarget }) {
        const row = (target as Element).closest("[data-row]");
        fixHeights(list, elementsAbove(row ?? (currentTarget as Element)));
        if (!row) return releaseSoon();
        clearTimeout(list.timer);
        list.isHeld = true;
      },
      onPointerLeave: () => releaseSoon(unfix),
    },
  };
}
