import type { List, Nodes, Table } from "mdast";

const SCHEME = /^(?:https?:\/\/|mailto:)/;

/** Writes a tree as readable text with no markup: links keep their address, and lists their marks. */
export function toPlainText(node: Nodes): string {
  switch (node.type) {
    case "root":
      return node.children.map(toPlainText).join("\n\n");
    case "blockquote":
      return node.children.map(toPlainText).join("\n\n").replace(/^/gm, "> ");
    case "list":
      return layOutList(node);
    case "table":
      return alignTable(node);
    case "thematicBreak":
      return "———";
    case "break":
      return "\n";
    case "link":
    case "image": {
      const label = node.type === "link" ? node.children.map(toPlainText).join("") : node.alt;
      if (!label || !node.url) return label || node.url;
      const isAddress = label === node.url || label === node.url.replace(SCHEME, "");
      return isAddress ? label : `${label} (${node.url})`;
    }
    default:
      if ("value" in node) return node.value;
      return "children" in node ? node.children.map(toPlainText).join("") : "";
  }
}

/** The mark in front of a list's item, such as `• `, `3. ` or `☑ `. */
export function listMarker(list: List, index: number): string {
  const checked = list.children[index]?.checked;
  const box = typeof checked === "boolean" ? (checked ? "☑ " : "☐ ") : "";
  return list.ordered ? `${(list.start ?? 1) + index}. ${box}` : box || "• ";
}

/** Writes a list with each item's further lines indented under its mark. */
function layOutList(list: List): string {
  const items = list.children.map((item, index) => {
    const marker = listMarker(list, index);
    const text = item.children.map(toPlainText).join("\n");
    return marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
  });
  return items.join("\n");
}

/** Cells wider than this do not widen their column, so one long cell cannot swell every row. */
const WIDEST_COLUMN = 40;

/** Writes a table in aligned columns, for a monospace block where a platform has no tables. */
export function alignTable(table: Table): string {
  const rows = table.children.map((row) => row.children.map(toPlainText));
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 1, Math.min(cell.length, WIDEST_COLUMN));
    });
  }
  const pad = (cell: string, column: number): string =>
    table.align?.[column] === "right"
      ? cell.padStart(widths[column] ?? 0)
      : cell.padEnd(widths[column] ?? 0);
  const [header = "", ...body] = rows.map((row) => row.map(pad).join(" | ").trimEnd());
  return [header, widths.map((width) => "-".repeat(width)).join("-|-"), ...body].join("\n");
}
