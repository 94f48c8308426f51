// Lets a micromark construct be written as a search in the source, and not as a state machine.
import type { Effects, State, TokenizeContext, TokenType } from "micromark-util-types";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    verbatimLine: "verbatimLine";
  }
}

/** What a sticky pattern matches at an offset, or an empty string. */
export function matchAt(pattern: RegExp, source: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(source)?.[0] ?? "";
}

/** Whether the parser is between the brackets of what may become a link. */
export const isInLinkLabel = ({ events }: TokenizeContext): boolean =>
  events.some(
    ([, { type, _balanced }]) => (type === "labelLink" || type === "labelImage") && !_balanced,
  );

interface Span {
  /** The tokens that hold the text, outermost first. */
  types: TokenType[];
  length: number;
  ok: State;
  /** Taken if the paragraph or cell ends too early. Without it, the span ends there. */
  nok?: State;
}

/** A state that takes the next `length` characters of the source as they are. */
export function consumeSpan(
  context: TokenizeContext,
  effects: Effects,
  { types, length, ok, nok }: Span,
): State {
  const end = context.now().offset + length;
  const atLineEdge: State = (code) => {
    const isComplete = context.now().offset >= end;
    if (isComplete || code === null) {
      if (!isComplete && nok) return nok(code);
      for (const type of types.toReversed()) effects.exit(type);
      return ok(code);
    }
    if (!isLineEnding(code)) {
      effects.enter("verbatimLine");
      return inLine(code);
    }
    effects.enter("lineEnding");
    effects.consume(code);
    effects.exit("lineEnding");
    return atLineEdge;
  };
  const inLine: State = (code) => {
    if (code === null || isLineEnding(code) || context.now().offset >= end) {
      effects.exit("verbatimLine");
      return atLineEdge(code);
    }
    effects.consume(code);
    return inLine;
  };
  for (const type of types) effects.enter(type);
  return atLineEdge;
}

/** micromark gives line endings the codes -5 to -3. */
const isLineEnding = (code: number): boolean => code < -2;
