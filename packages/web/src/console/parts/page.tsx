/** The frame of a console page, and the small things that all of them show. */
import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { ConnectedContext, type Loaded } from "../../gateway/live.ts";
import { Problem } from "../../parts/page.tsx";

const DOWN = "The gateway is down, or cannot be reached. This page shows what it last said.";

interface PageProps<T> {
  intro: ComponentChildren;
  loaded: Loaded<T>;
  children(data: T, isStale: boolean): ComponentChildren;
}

export function Page<T>({ intro, loaded: { data, error }, children }: PageProps<T>): VNode {
  const problem = useContext(ConnectedContext) ? error : DOWN;
  const isStale = problem !== undefined;
  return (
    <div class="scrolls">
      <div class={isStale ? "page stale" : "page"}>
        <p class="muted">{intro}</p>
        {data !== undefined && children(data, isStale)}
        <Problem text={problem} />
      </div>
    </div>
  );
}

const FULL_TIME = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** With the year and the browser's zone, since a gateway often runs in another. */
export function DateTime({ at }: { at: number }): VNode {
  const date = new Date(at);
  // A platform can give a message a time that no date has.
  if (Number.isNaN(date.getTime())) return <span>an unknown time</span>;
  return <time dateTime={date.toISOString()}>{FULL_TIME.format(date)}</time>;
}

/** A config key, which wraps at its dots. */
export function KeyPath({ path }: { path: string }): VNode {
  return <>{path.split(/(?<=\.)/).flatMap((step, index) => [step, <wbr key={index} />])}</>;
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;

/** A path with those of the parameters that have a value. */
export function withQuery(
  path: string,
  query: Record<string, string | number | undefined>,
): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value ? [[name, `${value}`]] : [],
  );
  return `${path}?${new URLSearchParams(given)}`;
}
