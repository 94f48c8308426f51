/** A list with its heading, and the controls that choose what it shows. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "./page.tsx";
import { type RowProps, useSteadyRows } from "./steady-rows.ts";

const TYPING_PAUSE_MS = 250;

interface ListProps<T> {
  title: string;
  rows: T[];
  keyOf(row: T): string;
  /** See `useSteadyRows`. */
  query?: unknown;
  Row(props: RowProps<T>): VNode;
  /** Beside the title, such as a count. */
  note?: string;
  controls?: ComponentChildren;
  /** Shown while the list has no rows, below those that have just gone. Default: no heading either. */
  empty?: ComponentChildren;
}

export function List<T>(props: ListProps<T>): VNode {
  const { title, Row, note, controls, empty } = props;
  const { rows, heldBack, handlers } = useSteadyRows(props.rows, props.keyOf, props.query);
  const waiting = `${counted(heldBack, "new row")}, shown when the pointer leaves the list`;
  return (
    <section class="list" aria-label={title} {...handlers}>
      <header hidden={rows.length === 0 && empty === undefined}>
        <h2>{title}</h2>
        <span class={heldBack ? "note warning" : "note"}>{heldBack ? waiting : note}</span>
        <div class="controls">{controls}</div>
      </header>
      {rows.length > 0 && (
        <ul class="card rows">
          {rows.map(({ key, ...shown }) => (
            <li key={key} class={shown.isGone ? "gone" : undefined} data-row>
              <Row {...shown} />
            </li>
          ))}
        </ul>
      )}
      {props.rows.length === 0 && empty}
    </section>
  );
}

export interface Paging<Start> {
  /** Where this page starts. Undefined for the first page. */
  start: Start | undefined;
  /** The starts of the pages so far. */
  trail: Start[];
  setTrail(trail: Start[]): void;
}

/** Goes back to the first page when `filter` changes. */
export function usePaging<Start>(filter?: string): Paging<Start> {
  const [state, setState] = useState({ filter, trail: [] as Start[] });
  const trail = state.filter === filter ? state.trail : [];
  return { start: trail.at(-1), trail, setTrail: (next) => setState({ filter, trail: next }) };
}

interface PagerProps<Start> extends Paging<Start> {
  /** Where the next page starts, if there is one. */
  next: Start | undefined;
  labels?: [back: string, forward: string];
}

export function Pager<Start>(props: PagerProps<Start>): VNode | null {
  const { start, trail, setTrail, next, labels: [back, forward] = ["Previous", "Next"] } = props;
  if (trail.length === 0 && next === undefined) return null;
  const turnTo =
    (to: Start[]) =>
    (event: MouseEvent): void => {
      const list = (event.target as Element).closest("section");
      const view = list?.closest(".scrolls");
      if (list && view && list.getBoundingClientRect().top < view.getBoundingClientRect().top) {
        list.scrollIntoView();
      }
      setTrail(to);
    };
  // Until the next page has come, `next` is still that of the page before.
  const hasNext = next !== undefined && next !== start;
  return (
    <span class="pager">
      <button
        type="button"
        class="button"
        disabled={trail.length === 0}
        onClick={turnTo(trail.slice(0, -1))}
      >
        {back}
      </button>
      <button
        type="button"
        class="button"
        disabled={!hasNext}
        onClick={hasNext ? turnTo([...trail, next]) : undefined}
      >
        {forward}
      </button>
    </span>
  );
}

/** Pages through rows that the page has in full. */
export function usePageOf<T>(
  all: T[],
  size: number,
  filter?: string,
): { rows: T[]; query: string; pager: VNode } {
  const paging = usePaging<number>(filter);
  const { start = 0 } = paging;
  const end = start + size;
  const pager = <Pager {...paging} next={end < all.length ? end : undefined} />;
  return { rows: all.slice(start, end), query: `${start} ${filter}`, pager };
}

/** Reports the words once the typing pauses. */
export function Search({
  label,
  onSearch,
}: {
  label: string;
  onSearch(words: string): void;
}): VNode {
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => onSearch(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, onSearch]);
  return (
    <input
      type="search"
      class="field"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
