import { type Document, isScalar, LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import type { Problems } from "./problems.ts";

export interface Parsed {
  /** Undefined where the file holds only comments. */
  document: Document | undefined;
  lineAt(offset: number): number;
}

const NO_BREAK_SPACE = /^ *(- *)?([^\s#]*:|-)?\u00a0/;

const misleadsParser = (line: string): boolean =>
  NO_BREAK_SPACE.test(line) || line.startsWith("```");

export const QUOTE_STARS = "A value that starts with * or & needs quotes.";

/** Parses YAML with every scalar as the text that was typed, so that no id is taken for a number. */
export function parseYaml(text: string, problems: Problems): Parsed {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const documents = parseAllDocuments(text, {
    schema: "failsafe",
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
    lineCounter,
  });
  const lines = text.split("\n");
  // One mistake can cause errors in the rest of the file, so each kind of error is reported once.
  const told = new Set<string>();
  for (const error of documents.flatMap((document) => document.errors)) {
    // The parser may report a no-break space or a Markdown fence only at a later line.
    const at = lineAt(error.pos[0]);
    const line = lines.slice(0, at).findIndex(misleadsParser) + 1 || at;
    const cause = explain(error, lines[line - 1] ?? "");
    if (!told.has(cause)) problems.add([], `this is not valid YAML. ${cause}`, line);
    told.add(cause);
  }
  const [document, second] = documents.filter(
    ({ contents }) => contents && !(isScalar(contents) && !contents.value),
  );
  if (second) {
    problems.add([], 'a second document starts here. Remove the "---".', lineAt(second.range[0]));
  }
  return { document, lineAt };
}

function explain(error: YAMLError, line: string): string {
  if (/^ *\t/.test(line)) return "Indent with spaces, not tabs.";
  if (NO_BREAK_SPACE.test(line)) return "Use ordinary spaces, not no-break spaces.";
  if (line.startsWith("```")) return "Remove the ``` lines that were copied with it.";
  if (/^\s*\/\//.test(line)) return "A comment starts with #, not //.";
  if (/[{[].*(?<!["'])\$\{/.test(line)) return 'Inside { } or [ ], put "${NAME}" in quotes.';
  if (/[:[,-]\s*[*&]/.test(line)) return QUOTE_STARS;
  if (/^\s*\w+(:\S|\s*=)/.test(line)) return 'Write "key: value", with a space after the colon.';
  switch (error.code) {
    case "BAD_DQ_ESCAPE":
      return "Inside double quotes a backslash is an escape. Use single quotes.";
    case "BLOCK_AS_IMPLICIT_KEY":
      return 'Put a value that holds ": " in quotes, and line up the keys of a section.';
    case "BAD_SCALAR_START":
      return "Put the value in quotes.";
    case "MULTILINE_IMPLICIT_KEY":
      return 'Write "key: value", and line up the keys of a section.';
    default:
      // The parser quotes the source after a colon, and the source may be a secret.
      return `${error.message.replace(/: .*/s, "")}. Check the indentation, quotes and brackets.`;
  }
}
