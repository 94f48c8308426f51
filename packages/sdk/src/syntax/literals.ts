// Finds the backslashes, underscores and asterisks that belong to a path, a name or a pattern.
// Markdown would take them for escapes and emphasis, and drop them.
import type { Construct, Extension } from "micromark-util-types";

/** Names that are written between double underscores. Any other lone `__word__` is bold. */
const SPECIAL_NAMES = `
  abs all annotations author await bases bool builtins bytes cached call cause ceil class closure
  code complex contains context copy debug deepcopy defaults dict dir doc eq file float floor format
  fspath func future ge globals gt hash import index init instancecheck int invert le len loader lt
  main meta metaclass missing mocks module mro name ne neg new package path pos prepare proto pycache
  qualname reduce repr reversed round self signature sizeof slots snapshots spec str subclasses
  subclasshook table tablename test tests traceback trunc version weakref wrapped
  asm attribute global device host inline typeof volatile fixtures
  FILE LINE DATE TIME FUNCTION CLASS METHOD DIR NAMESPACE DEV APPLE GNUC STDC linux
  a?(?:enter|exit|iter|next) (?:get|set|del)(?:attr|attribute|item|state|newargs)? delete
  [ri]?(?:add|sub|mul|matmul|truediv|floordiv|div|mod|divmod|pow|lshift|rshift|and|or|xor)
`
  .trim()
  .split(/\s+/)
  .join("|");

const NAME = String.raw`_{1,2}[A-Za-z\d]\w{0,80}_`;

/** Each match is literal as a whole. */
const NAMES_AND_GLOBS = new RegExp(
  [
    // __init__, __post_init__
    String.raw`(?<!\w)__(?:${SPECIAL_NAMES}|[A-Za-z\d]+(?:_[A-Za-z\d]+)+)__(?!\w)`,
    // _version_.py, __custom__(), obj.__custom__, src/__generated__/
    String.raw`(?<!\w)${NAME}(?=\.[a-z]|\(\)|\((?:self|cls)|/(?!_))`,
    String.raw`(?<=[A-Za-z\d)][./])${NAME}(?!\w)`,
    // src/**/*.ts, **/*.ts, *.py, *.*, COUNT(*)
    String.raw`(?<=/)\*{1,2}(?=/)|(?<![^\s"'(])\*\*(?=/\*)|(?<![^\s"'(/,])\*\.(?:\*|(?=\w))|(?<=\()\*(?=\))`,
    String.raw`¯\\_\(ツ\)_/¯`,
  ].join("|"),
  "g",
);

/** Ends at white space, code, a table's bar or CJK punctuation. */
const WORD_CHARACTER = "[^\\s`|\\u3001-\\u3003\\u3008-\\u3011\\uff01-\\uff1f]";
/** The start of a Windows path. Its folders may have spaces in their names. */
const PATH_START = String.raw`(?<![\w\\]|\\\W)(?:[A-Za-z]:|%\w+%|\$(?:env:)?[A-Za-z]\w*|~|\.\.?)\\(?!\\)`;
const FOLDER = String.raw`[\p{L}\p{N}_.()-]+(?: [\p{L}\p{N}_.()-]+){0,3}\\`;
const WORD = new RegExp(`(?:${PATH_START}(?:${FOLDER})*|${WORD_CHARACTER})+`, "gu");
/** A backslash that Markdown would not have needed, so its writer did not escape this word. */
const UNESCAPED = new RegExp(
  String.raw`${PATH_START}|(?<!\\)(?:\\\\)*\\[\p{L}\p{N}]|[a-z][_-][a-z]+\\\.\p{L}`,
  "iu",
);
/** The marks of such a word, except those that may open or close emphasis around it. */
const MARKS_IN_WORD = /\\|(?<=\\)_+(?:[A-Za-z\d]+_+(?=[\\.]\w))?|(?<=\\)\*+(?=\\|\.[\w*])/g;

/** The syntax that keeps the literal marks of `source` as text. */
export function literalSyntax(source: string): Extension {
  const isLiteral = findLiterals(source);
  const literal: Construct = {
    tokenize(effects, ok, nok) {
      if (!isLiteral[this.now().offset]) return nok;
      return (code) => {
        effects.enter("data");
        effects.consume(code);
        effects.exit("data");
        return ok;
      };
    },
  };
  const [asterisk, backslash, underscore] = [42, 92, 95];
  return {
    text: { [asterisk]: literal, [backslash]: literal, [underscore]: literal },
    string: { [backslash]: literal },
  };
}

/** 1 for each offset of `source` at which a mark is literal. */
function findLiterals(source: string): Uint8Array {
  const isLiteral = new Uint8Array(source.length);
  const flag = (text: string, pattern: RegExp, offset: number): void => {
    for (const { 0: match, index } of text.matchAll(pattern)) {
      isLiteral.fill(1, offset + index, offset + index + match.length);
    }
  };
  flag(source, NAMES_AND_GLOBS, 0);
  for (const { 0: word, index } of source.includes("\\") ? source.matchAll(WORD) : []) {
    if (!UNESCAPED.test(word)) continue;
    // A backslash ahead of a table's bar or a backtick still escapes it.
    const escapesNext = /[`|]/.test(source.charAt(index + word.length));
    flag(escapesNext ? word.slice(0, -1) : word, MARKS_IN_WORD, index);
  }
  return isLiteral;
}
