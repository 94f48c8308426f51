/** Changes one key in the text of a config, and proves that nothing else has changed its meaning. */
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar } from "yaml";
import { LEADING_MARKS, LINE_END, normalized } from "../files.ts";
import { Problems } from "../problems.ts";
import { parseYaml } from "../syntax.ts";
import { isSection, readTree, sectionOf, type Tree } from "../tree.ts";
import type { Variables } from "../variables.ts";
import { type Edit, editToRemove, editToSet, pairsAlong, type YamlText } from "./edits.ts";

export interface KeyChange {
  path: string[];
  /** A word such as `first`. Undefined removes the key. */
  value: string | undefined;
  /** This many sections of the path stay even if a removal leaves them empty. */
  keptDepth: number;
}

/** The config was left as it is. The message says why, and what to do. */
export class WriteRefused extends Error {
  override readonly name = "WriteRefused";
}

interface ReadConfig extends YamlText {
  tree: Tree;
}

/** Returns undefined for a text that is no config. */
function read(saved: string, variables: Variables): ReadConfig | undefined {
  const text = normalized(saved);
  const problems = new Problems("");
  const parsed = parseYaml(text, problems);
  const root = parsed.document?.contents;
  const tree = problems.any ? undefined : readTree(parsed, variables, problems);
  if (problems.any || !isMap(root)) return undefined;
  const nameOf = (key: unknown): string =>
    isScalar(key) ? variables.expand(String(key.value), () => {}).trim() : "";
  return {
    text,
    root,
    tree,
    find: (map, name) => map.items.find(({ key }) => nameOf(key) === name),
  };
}

/** Channel names ignore case, so the file may spell the path's second key in another way. */
function asWritten(tree: Tree, [top = "", name = "", ...rest]: string[]): string[] {
  const names = top === "channels" ? Object.keys(sectionOf(sectionOf(tree)[top])) : [];
  return [top, names.find((each) => each.toLowerCase() === name) ?? name, ...rest];
}

const valueAt = (tree: Tree, path: string[]): Tree =>
  path.reduce((inner: Tree, name) => sectionOf(inner)[name], tree);

/** The tree without the key, and without the sections on its path that hold nothing else. */
function without(tree: Tree, [name, ...rest]: string[]): Tree {
  if (name === undefined) return undefined;
  if (!isSection(tree)) return tree;
  const { [name]: inner, ...others } = tree;
  const left = without(inner, rest);
  if (left !== undefined) return { ...others, [name]: left };
  return Object.keys(others).length > 0 ? others : undefined;
}

/** Makes an edit of the normalized text in the text as it was saved, with that text's line ends. */
function applyEdit(saved: string, { start, end, text }: Edit): string {
  const lineEnds = [...saved.matchAll(LINE_END)];
  const savedOffset = (offset: number): number =>
    lineEnds.reduce(
      (at, { 0: lineEnd, index }) => (index < at ? at + lineEnd.length - 1 : at),
      offset + (LEADING_MARKS.exec(saved)?.[0].length ?? 0),
    );
  const [from, to] = [savedOffset(start), savedOffset(end)];
  const nearest = lineEnds.find(({ index }) => index >= from) ?? lineEnds.at(-1);
  return saved.slice(0, from) + text.replaceAll("\n", nearest?.[0] ?? "\n") + saved.slice(to);
}

/** Returns the saved text with the key changed. Throws `WriteRefused` where that takes more. */
export function changeKey(saved: string, change: KeyChange, variables: Variables): string {
  const { value, keptDepth } = change;
  const before = read(saved, variables);
  if (!before) throw new WriteRefused("The config file has a problem. Run: forkline check");
  const path = asWritten(before.tree, change.path);
  const key = path.join(".");
  if (valueAt(before.tree, path) === value) return saved;
  const written = pairsAlong(before, path)[path.length - 1]?.pair.value;
  if (isScalar(written) && String(written.value).includes("${")) {
    throw new WriteRefused(`${key} is ${written.value} in the file. Change that variable instead.`);
  }

  const edit =
    value === undefined ? editToRemove(before, path, keptDepth) : editToSet(before, path, value);
  const changed = edit && applyEdit(saved, edit);
  const after = changed && read(changed, variables);
  const isRight =
    after &&
    (value === undefined || valueAt(after.tree, path) === value) &&
    isDeepStrictEqual(without(after.tree, path), without(before.tree, path));
  if (changed && isRight) return changed;
  throw new WriteRefused(
    `${key} cannot be changed alone, because the file shares it or its section through an anchor, or spells it in an unusual way. Edit the file by hand.`,
  );
}
