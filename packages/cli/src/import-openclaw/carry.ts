/** Copies single values into the new config, where its schema takes them. */
import { configSchema } from "@forkline/gateway";
import type { Note, SourceKey } from "./source-key.ts";
import { escapeText } from "./text.ts";

export type Tree = Record<string, unknown>;
export type Convert = (key: SourceKey) => unknown;
/** Sets our key from theirs, if that is set and our config takes the value. */
export type Carry = (ours: string, theirs: SourceKey | undefined, convert?: Convert) => void;

const asIs: Convert = ({ value }) => (typeof value === "string" ? escapeText(value) : value);
export const withUnit =
  (unit: string): Convert =>
  ({ value }) =>
    `${value}${unit}`;
export const renamed =
  (names: Record<string, string>): Convert =>
  ({ text = "" }) =>
    new Map(Object.entries(names)).get(text) ?? text;

export const carrierInto =
  (config: Tree, note: Note): Carry =>
  (ours, theirs, convert = asIs) => {
    const value = theirs && convert(theirs);
    if (!theirs || value === undefined) return;
    const problem = problemWith(ours, value);
    if (problem) note(theirs, `is left out, since ${ours} ${problem}`);
    else setAt(config, ours, value);
  };

/** Asks the config's own schema, which reads every value as text. A variable cannot be judged yet. */
function problemWith(path: string, value: unknown): string | undefined {
  if (typeof value === "string" && /(?<!\$)\$\{/.test(value)) return undefined;
  const trial: Tree = {};
  setAt(trial, path, typeof value === "object" ? value : String(value));
  return configSchema.safeParse(trial).error?.issues[0]?.message;
}

function setAt(tree: Tree, path: string, value: unknown): void {
  const [key = "", ...rest] = path.split(".");
  if (rest.length === 0) tree[key] = value;
  else {
    tree[key] ??= {};
    setAt(tree[key] as Tree, rest.join("."), value);
  }
}
