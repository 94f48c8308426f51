/** Code blocks and formulas. Each shows its source until its library has loaded. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { CopyButton } from "./copy-button.tsx";
import { lazyModule } from "./lazy.ts";

/** Grammars are regular expressions, which take too long on more code than this, or on a longer line. */
const LONGEST_HIGHLIGHTED = 50_000;
const LONGEST_LINE = 2000;
const DELIMITED = /^(\$\$?|\\[[(])(.*?)(?:\$\$?|\\[\])])$/s;

const useHighlighter = lazyModule(() => import("./highlight.tsx"));
const useTex = lazyModule(() => import("./tex.ts"));

export function CodeBlock({ code, language }: { code: string; language?: string | null }): VNode {
  const fits =
    code.length <= LONGEST_HIGHLIGHTED &&
    code.split("\n").every(({ length }) => length <= LONGEST_LINE);
  const highlighter = useHighlighter(fits && Boolean(language));
  const shown = useMemo(
    () => (highlighter && fits && language ? highlighter.highlight(code, language) : code),
    [highlighter, code, language],
  );
  return (
    <div class="code">
      <div>
        <span>{language}</span>
        <CopyButton text={code} />
      </div>
      <pre>{shown}</pre>
    </div>
  );
}

/** `source` has its delimiters, unless it is from a `math` code block. TeX with an error stays text. */
export function Formula({ source }: { source: string }): VNode {
  const [, opener = "$$", tex = source] = DELIMITED.exec(source) ?? [];
  const isDisplay = opener === "$$" || opener === "\\[";
  const library = useTex(true);
  const math = useRef<HTMLSpanElement>(null);
  const [isRendered, setRendered] = useState(false);
  useLayoutEffect(() => {
    if (library && math.current) setRendered(library.renderTex(tex, math.current, isDisplay));
  }, [library, source]);
  return (
    <span class={isDisplay ? "formula display" : "formula"}>
      <span ref={math} hidden={!isRendered} />
      {!isRendered && <code>{source}</code>}
    </span>
  );
}
