import { isAlias, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import { ConfigError, type Path, type Problems } from "./problems.ts";
import { type Parsed, QUOTE_STARS } from "./syntax.ts";
import type { Variables } from "./variables.ts";

/** The config as it was typed, with variables filled in. A key with no value is undefined. */
export type Tree = string | undefined | Tree[] | Section;
export type Section = { [key: string]: Tree };

export function isSection(tree: unknown): tree is Section {
  return typeof tree === "object" && tree !== null && !Array.isArray(tree);
}

/** Returns an empty section for any other value, so that a check can go on past a mistake. */
export function sectionOf(tree: Tree): Section {
  return isSection(tree) ? tree : {};
}

/** True for names such as `constructor`, which every plain object appears to contain. */
export const isReserved = (name: string): boolean => name in Object.prototype;

/** Aliases of aliases multiply, so a small file can stand for a huge tree. */
const MOST_VALUES = 200_000;
const NOTHING = /^(|~|null|Null|NULL)$/;

/** Builds the tree by hand, because `toJS` would lose the line of each key, which errors need. */
export function readTree(parsed: Parsed, variables: Variables, problems: Problems): Tree {
  const { document } = parsed;
  const open = new Set<Node>();
  const targets = new Map<Node, Node | undefined>();
  let values = 0;

  const lineOf = (node: unknown): number =>
    parsed.lineAt((isNode(node) ? node.range?.[0] : undefined) ?? 0);

  function read(node: unknown, path: Path): Tree {
    if (!isNode(node) || !document) return undefined;
    if (++values > MOST_VALUES) {
      problems.add([], `the file stands for more than ${MOST_VALUES} values. Use fewer aliases.`);
      throw new ConfigError(problems.list());
    }
    if (node.tag?.startsWith("!")) problems.add(path, "a value that starts with ! needs quotes.");
    if (isScalar(node)) {
      const text = String(node.value ?? "");
      if (node.type === "PLAIN" && NOTHING.test(text)) return undefined;
      return variables.expand(text, (message) => problems.add(path, message));
    }
    if (isAlias(node)) {
      if (!targets.has(node)) targets.set(node, node.resolve(document));
      const target = targets.get(node);
      if (!target) problems.add(path, `is an alias with no anchor before it. ${QUOTE_STARS}`);
      else if (open.has(target)) problems.add(path, "is an alias inside its own anchor.");
      else return read(target, path);
      return undefined;
    }
    open.add(node);
    const tree = isMap(node) ? readSection(node, path) : readList(node.items, path);
    open.delete(node);
    return tree;
  }

  function readList(items: unknown[], path: Path): Tree[] {
    return items.map((item, index) => {
      problems.locate([...path, index], lineOf(item));
      return read(item, [...path, index]);
    });
  }

  function readSection(map: YAMLMap, path: Path): Section {
    const isMerge = ({ key }: { key: unknown }): boolean => isScalar(key) && key.value === "<<";
    const section: Section = {};
    // A section's own keys beat merged ones, and an earlier merge beats a later one.
    for (const { key, value } of map.items.filter(isMerge)) {
      for (const source of isSeq(value) ? value.items.toReversed() : [value]) {
        const merged = read(source, path);
        if (isSection(merged)) Object.assign(section, merged);
        else problems.add([...path, "<<"], "must be an alias of a section.", lineOf(key));
      }
    }
    const seen = new Map<string, number>();
    for (const pair of map.items.filter((item) => !isMerge(item))) {
      const line = lineOf(pair.key);
      const name = readKey(pair.key, path, line);
      if (name === undefined) continue;
      const at = [...path, name];
      if (seen.has(name)) {
        problems.add(at, `is already set on line ${seen.get(name)}. Keep one of the two.`, line);
        continue;
      }
      seen.set(name, line);
      problems.locate(at, line);
      section[name] = read(pair.value, at);
    }
    return section;
  }

  function readKey(key: unknown, path: Path, line: number): string | undefined {
    if (!isScalar(key) || !String(key.value ?? "").trim()) {
      problems.add(path, "has a key that is no name. Write name: value.", line);
      return undefined;
    }
    const typed = String(key.value);
    const report = (message: string): void => problems.add([...path, typed.trim()], message, line);
    const name = variables.expand(typed, report).trim();
    if (typed.startsWith("\u00a0")) report("is indented with no-break spaces. Use ordinary ones.");
    if (!isReserved(name)) return name;
    report("is a reserved name. Choose another.");
    return undefined;
  }

  return read(document?.contents, []);
}

/** The texts of a list with their paths. One word stands for a list of one. */
export function itemsOf(list: Tree, path: Path): { text: string; path: Path }[] {
  return [list].flat().flatMap((item, index) => {
    if (typeof item !== "string") return [];
    return { text: item.trim(), path: Array.isArray(list) ? [...path, index] : path };
  });
}
