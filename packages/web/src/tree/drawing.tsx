import type { VNode } from "preact";
import type { Row } from "./layout.ts";

export const ROW_HEIGHT = 48;
const LANE_WIDTH = 20;

export const xOf = (lane: number): number => 20 + lane * LANE_WIDTH;
const yOf = (index: number): number => (index + 0.5) * ROW_HEIGHT;

function mark({ node, compaction }: Row): VNode {
  if (compaction) return <rect x="-7" y="-2" width="14" height="4" rx="2" />;
  if (node.kind === "split") return <path d="M0-7 7 0 0 7-7 0z" />;
  if (node.kind === "background")
    return <rect class="hollow" x="-5" y="-5" width="10" height="10" rx="2" />;
  return <circle class={node.kind === "fork" ? "hollow" : undefined} r="5" />;
}

/** The lines and marks. The rows' text lies over it, at the same heights. */
export function Drawing({ rows, current }: { rows: Row[]; current: string | undefined }): VNode {
  const lines = rows.map((row, index) => {
    const parent = row.from === undefined ? undefined : rows[row.from];
    if (!parent || row.from === undefined) return null;
    const [x, y, end] = [xOf(parent.lane), yOf(index), xOf(row.lane)];
    const bend = x === end ? y : y - LANE_WIDTH;
    return (
      <g key={index}>
        <path class={`line ${parent.node.kind}`} d={`M${x} ${yOf(row.from)}V${bend}`} />
        <path class={`line bend ${row.node.kind}`} d={`M${x} ${bend}Q${x} ${y} ${end} ${y}`} />
      </g>
    );
  });
  const width = xOf(Math.max(...rows.map(({ lane }) => lane)) + 1);
  return (
    <svg class="drawing" width={width} height={rows.length * ROW_HEIGHT} aria-hidden="true">
      {lines}
      {rows.map((row, index) => (
        <g
          key={index}
          class={`mark ${row.compaction ? "compaction" : row.node.kind}`}
          transform={`translate(${xOf(row.lane)} ${yOf(index)})`}
        >
          {row.node.id === current && !row.compaction && <circle class="halo" r="11" />}
          {mark(row)}
        </g>
      ))}
    </svg>
  );
}
