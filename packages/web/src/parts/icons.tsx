import type { VNode } from "preact";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2",
  branch:
    "M7 7.5v9M7 3.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M7 16.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17 5.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17 9.5c0 5-10 2-10 7",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${RING}M12 7.5V12l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dots: "M5 12h1M11.5 12h1M18 12h1",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  enter: "M4 12h15M13 6l6 6-6 6",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  left: "m14 7-5 5 5 5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  menu: "M4 7h16M4 12h16M4 17h16",
  microphone:
    "M12 3a3 3 0 0 0-3 3v6a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3M5.5 11.5a6.5 6.5 0 0 0 13 0M12 18v3",
  person: "M10 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M3 20c1-6 13-6 14 0M19 7v6M16 10h6",
  plus: "M12 5v14M5 12h14",
  pulse: "M3 12h4l3-7 4 14 3-7h4",
  reply: "M9 6 4 11l5 5M4 11h10a6 6 0 0 1 6 6v1",
  retry: "M19.5 12a7.5 7.5 0 1 1-2.4-5.5L19.5 9M19.5 4.5V9H15",
  right: "m10 7 5 5-5 5",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l4 4",
  send: "M12 19V5M6 11l6-6 6 6",
  smile: `${RING}M8.5 14c1.5 2.5 5.5 2.5 7 0M9 9.5v1M15 9.5v1`,
  stop: "M7 7h10v10H7z",
  theme: `${RING}v18M12 8l4.5-3.5M12 13l7.5-6M12 18l9-7`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  class?: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, class: kind = "", ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class={`icon-button ${kind}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
