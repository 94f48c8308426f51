// TeX formulas become code nodes, delimiters included. Every renderer knows those nodes, and no
// platform reads the backslashes, underscores and asterisks inside them as markup.
import type { Extension as TreeExtension } from "mdast-util-from-markdown";
import type { Construct, Extension } from "micromark-util-types";
import { consumeSpan, isInLinkLabel, matchAt } from "./tokens.ts";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    blockFormula: "blockFormula";
    inlineFormula: "inlineFormula";
  }
}

/** Keeps the search for a closing delimiter short. */
const MAX_LENGTH = 4000;

/** A formula's content holds no backtick and, as in TeX, no blank line. */
const between = (opener: string, closer: string): string =>
  String.raw`${opener}(?:(?!${opener}|${closer})(?:[^\\\n\x60]|\\[^\n]|\\?\n(?![ \t>]*\r?\n))){1,${MAX_LENGTH}}${closer}`;

/** Not a rating such as "$$, $$$" or a price such as "$$5 to $$6". */
const DOLLARS = String.raw`(?<!\$)(?!\$\$(?:[$,)]|\.\D|[\d.,]+ \p{L}{2}))${between("\\$\\$", "\\$\\$")}(?![$\d])`;
/** Single dollar signs are mostly prices. They count only around TeX, with no space inside them. */
const DOLLAR =
  /(?<![\w$])\$(?=[^$\n]{0,400}[\\^_])(?![\s$])(?:(?!\*\*)[^$`\n]){1,400}(?<![\s\\])\$(?![\w{($])/
    .source;
/** Not the escaped brackets of `file\(s\)` or `a\[i+1\]`. */
const BRACKETS = `(?<![A-Za-z])(?:${between("\\\\\\(", "\\\\\\)")}|${between("\\\\\\[", "\\\\\\]")})`;
const FORMULA = new RegExp(`${DOLLARS}|${DOLLAR}|${BRACKETS}`, "uy");

/** Any of these tells a formula from escaped brackets such as `\[1\]` or `\(see above\)`. */
const SIGNS_OF_TEX = [
  // An operator that is not escaped.
  /(?<!\\)[\^_=+<>{(/*|!']| - |\b[A-Za-z]-\w\b/,
  // A command, a brace that does not start escaped JSON, a space or a line break.
  /(?<!\\)(?:\\\\)*\\[A-Za-z]|\\\{(?!\\")| \\[,;\\]|\d\\%/,
  // Padding.
  /^\\.\s+\S/,
  // A lone variable, or a number or pair in round brackets.
  /^\\.[A-Za-z]\\.$|^\\\((?:-?[\d.]*[A-Za-z]?|\w+, ?\w+)\\\)$/,
];

const [DOLLAR_SIGN, BACKSLASH] = [36, 92];

/** The syntax of the formulas in `source`. */
export function formulaSyntax(source: string): Extension {
  const formulaAt = (offset: number): string => {
    const match = matchAt(FORMULA, source, offset);
    if (match.includes("://")) return "";
    return match.startsWith("$") || SIGNS_OF_TEX.some((sign) => sign.test(match)) ? match : "";
  };
  const inline: Construct = {
    tokenize(effects, ok, nok) {
      const formula = formulaAt(this.now().offset);
      // A link's label has to escape its square brackets.
      if (!formula || (formula.startsWith("\\[") && isInLinkLabel(this))) return nok;
      return consumeSpan(this, effects, {
        types: ["inlineFormula"],
        length: formula.length,
        ok,
        nok,
      });
    },
  };
  // A formula on lines of its own is a block, so that a line such as `- b` or `=` starts nothing.
  const block: Construct = {
    concrete: true,
    tokenize(effects, ok, nok) {
      const { offset } = this.now();
      const formula = formulaAt(offset);
      const endsLine = matchAt(/[ \t]*[^\s]/y, source, offset + formula.length) === "";
      if (!formula.includes("\n") || !endsLine || closesFormula(source, offset)) return nok;
      if (this.interrupt) return ok;
      return consumeSpan(this, effects, { types: ["blockFormula"], length: formula.length, ok });
    },
  };
  return {
    text: { [DOLLAR_SIGN]: inline, [BACKSLASH]: inline },
    flow: { [DOLLAR_SIGN]: block, [BACKSLASH]: block },
  };
}

/** Whether a `$$` at this offset ends a formula that began in the middle of an earlier line. */
function closesFormula(source: string, offset: number): boolean {
  const before = source.slice(Math.max(offset - MAX_LENGTH, 0), offset);
  const paragraph = before.split(/\n[ \t>]*\r?\n/).at(-1) ?? "";
  return source[offset] === "$" && paragraph.split("$$").length % 2 === 0;
}

/** Makes the nodes for the tokens of `formulaSyntax`. */
export const formulaNodes: TreeExtension = {
  enter: {
    inlineFormula(token) {
      this.enter({ type: "inlineCode", value: this.sliceSerialize(token) }, token);
    },
    blockFormula(token) {
      this.enter({ type: "code", lang: "latex", value: this.sliceSerialize(token) }, token);
    },
  },
  exit: {
    inlineFormula(token) {
      this.exit(token);
    },
    blockFormula(token) {
      this.exit(token);
    },
  },
};
