/**
 * Works out the edit to a YAML text that sets or removes one key. The library's own writer would
 * lay the whole document out anew, so it only serves to find where things are.
 */
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Pair,
  type YAMLMap,
} from "yaml";

/** Replaces the text from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface YamlText {
  /** With \n as its only line end. */
  text: string;
  root: YAMLMap;
  /** The pair that has this name once variables are filled in. */
  find(map: YAMLMap, name: string): Pair | undefined;
}

const insertAt = (at: number, text: string): Edit => ({ start: at, end: at, text });

const startOf = (node: unknown): number => (isNode(node) ? node.range?.[0] : undefined) ?? 0;

/** Where a node's own text ends. A block collection's range also takes in the comments after it. */
function endOf(node: unknown): number {
  if (isPair(node)) return Math.max(endOf(node.key), endOf(node.value));
  if (isCollection(node) && !node.flow) return endOf(node.items.at(-1));
  return (isNode(node) ? node.range?.[1] : undefined) ?? 0;
}

const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
const lineEnd = (text: string, at: number): number => `${text}\n`.indexOf("\n", at);

function indentOf(text: string, map: YAMLMap): string {
  return /^ */.exec(text.slice(lineStart(text, startOf(map.items[0]?.key))))?.[0] ?? "";
}

/** A file that is written as JSON stays JSON. */
function isJson({ root }: YamlText): boolean {
  const key = root.items[0]?.key;
  return root.flow === true && isScalar(key) && key.type === "QUOTE_DOUBLE";
}

/** Writes a key or value in ASCII, which every encoding can hold. */
function scalar(yaml: YamlText, name: string): string {
  if (!isJson(yaml) && /^[a-z][\w-]*$/i.test(name)) return name;
  const hex = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(name.replaceAll("${", () => "$${")).replace(/[^ -~]/g, hex);
}

/** `a: { b: value }` for the path a, b. */
function flowPair(yaml: YamlText, [name = "", ...rest]: string[], value: string): string {
  const inner = rest.length > 0 ? `{ ${flowPair(yaml, rest, value)} }` : scalar(yaml, value);
  return `${scalar(yaml, name)}: ${inner}`;
}

function addToMap(yaml: YamlText, map: YAMLMap, path: string[], value: string): Edit {
  const { text, root } = yaml;
  const last = map.items.at(-1);
  if (!last) return insertAt(startOf(map) + 1, ` ${flowPair(yaml, path, value)} `);
  if (map.flow) return insertAt(endOf(last), `, ${flowPair(yaml, path, value)}`);

  const nested = root.items.map((pair) => pair.value).find((node) => isMap(node) && !node.flow);
  const step = (isMap(nested) && indentOf(text, nested).slice(indentOf(text, root).length)) || "  ";
  const lines = path.map(
    (name, depth) => `\n${indentOf(text, map)}${step.repeat(depth)}${scalar(yaml, name)}:`,
  );
  // A block scalar's range includes its last line end.
  return insertAt(lineEnd(text, endOf(last) - 1), `${lines.join("")} ${scalar(yaml, value)}`);
}

function replaceValue({ text }: YamlText, pair: Pair, written: string): Edit {
  const [start, end] = [startOf(pair.value), endOf(pair.value)];
  if (start < end) return { start, end, text: written };
  return insertAt(text.indexOf(":", endOf(pair.key)) + 1, ` ${written}`);
}

/** The pairs along a path, as far as they are written in place. */
export function pairsAlong(yaml: YamlText, path: string[]): { map: YAMLMap; pair: Pair }[] {
  const found = [];
  let map: unknown = yaml.root;
  for (const name of path) {
    const pair: Pair | undefined = isMap(map) ? yaml.find(map, name) : undefined;
    if (!isMap(map) || !pair) break;
    found.push({ map, pair });
    map = pair.value;
  }
  return found;
}

export function editToSet(yaml: YamlText, path: string[], value: string): Edit {
  const along = pairsAlong(yaml, path);
  const rest = path.slice(along.length);
  const pair = along.at(-1)?.pair;
  if (!pair) return addToMap(yaml, yaml.root, path, value);
  const node = pair.value;
  if (rest.length === 0) {
    const quote = (isScalar(node) && /^["']/.exec(yaml.text.slice(startOf(node)))?.[0]) || "";
    return replaceValue(yaml, pair, quote ? quote + value + quote : scalar(yaml, value));
  }
  if (isMap(node)) return addToMap(yaml, node, rest, value);
  // A section that is an alias gets a key of its own beside the merged ones.
  const merged = isAlias(node) ? `<<: *${node.source}, ` : "";
  return replaceValue(yaml, pair, `{ ${merged}${flowPair(yaml, rest, value)} }`);
}

/** Takes out a key and its value. A comment on the line stays. */
function removeFromBlock(text: string, pair: Pair): Edit {
  const [start, end] = [startOf(pair.key), endOf(pair)];
  const after = text.slice(end, lineEnd(text, end));
  if (after.trim()) return { start, end: end + after.search(/\S/), text: "" };
  return { start: lineStart(text, start) - 1, end: end + after.length, text: "" };
}

/** Takes out a pair and one comma beside it. Comments between the pairs stay. */
function removeFromFlow(text: string, map: YAMLMap, pair: Pair): Edit {
  const [start, end] = [startOf(pair.key), endOf(pair)];
  const previous = map.items[map.items.indexOf(pair) - 1];
  const before = text.slice(previous ? endOf(previous) : startOf(map) + 1, start);
  const after = /^\s*,? */.exec(text.slice(end))?.[0] ?? "";
  const cut = (from: number, to: number): Edit => ({ start: from, end: to, text: "" });
  if (previous && !before.includes("#")) return cut(endOf(previous), end);
  const isOnly = map.items.length === 1 && !before.trim();
  return cut(isOnly ? start - before.length : start, end + after.length);
}

/** The sections below the first `keptDepth` go too, where the key is all that they hold. */
export function editToRemove(yaml: YamlText, path: string[], keptDepth: number): Edit | undefined {
  const { text } = yaml;
  const along = pairsAlong(yaml, path);
  const holdsOnlyTheKey = ({ pair }: (typeof along)[number], depth: number): boolean => {
    const hasComment = /\s#/.test(text.slice(startOf(pair.key), endOf(pair)));
    const isBare = ({ map }: (typeof along)[number]): boolean =>
      map.items.length === 1 && !map.anchor;
    return depth >= keptDepth && !hasComment && along.slice(depth + 1).every(isBare);
  };
  const removed = along.find(holdsOnlyTheKey) ?? along.at(-1);
  if (!removed || along.length < path.length) return undefined;
  const { map, pair } = removed;
  return map.flow ? removeFromFlow(text, map, pair) : removeFromBlock(text, pair);
}
