/** The pieces that pages are made of. */
import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icons.tsx";

export function Problem({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Empty(props: {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

const CLOCK = { hour: "numeric", minute: "2-digit" } as const;
const TIME = new Intl.DateTimeFormat(undefined, CLOCK);
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  ...CLOCK,
});

/** The time of day, with the date unless that is today's. */
export function shortTime(at: number): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return (isToday ? TIME : DAY_AND_TIME).format(date);
}

export function Time({ at }: { at: number }): VNode {
  return <time dateTime={new Date(at).toISOString()}>{shortTime(at)}</time>;
}
