/** Text that has no markup, though Markdown would find some. */
export const LITERAL = [
  "Put it in __init__.py",
  'if __name__ == "__main__": call __init__ and __post_init__',
  "See obj.__custom__, __custom__() and src/__generated__/a.ts or _version_.py",
  "把它放在__init__.py里",
  "Match src/**/*.ts and test/**/*.ts, or **/*.js and lib/*.js",
  'Use "*.py" and "*.js", not *.*',
  "COUNT(*) is not SUM(*)",
  "x**2 + y**2",
  String.raw`Open C:\Users\me\.ssh\_old\#1\(a).txt`,
  String.raw`Open C:\Program Files (x86)\.cache\__pycache__\a.pyc`,
  String.raw`Copy \\server\share\$data to %APPDATA%\.app or ~\.config`,
  String.raw`Run .\.venv\Scripts\activate in node_modules\.bin`,
  String.raw`Delete C:\*.tmp and D:\logs\**\*.log`,
  "Go to C:\\temp\\\nand wait",
  String.raw`Match ^\d+\.\d+\$ there`,
  String.raw`¯\_(ツ)_/¯`,
  "It costs $5 and $6, or $5-$10",
  "Rated $$ or $$$, from $$5 to $$6",
  "Set $MY_HOME/$MY_DIR",
  "See youtube.com/@name",
];

export const FORMULAS = [
  String.raw`$$\{x\} \\ a \, b$$`,
  "$$a*b + c_1 * d_{2}*e$$",
  String.raw`$$2 \cdot \{a\}$$`,
  String.raw`\(a_{1} \; b_{2}\)`,
  String.raw`\(x\)`,
  String.raw`\(3.14\)`,
  String.raw`\(10\%\)`,
  String.raw`\[a-b\]`,
  String.raw`\[a \\ b\]`,
  String.raw`$$.5 \, x$$`,
  String.raw`\(\{x\}\)`,
  String.raw`\[\left\{ x \right\}\]`,
  String.raw`\[ x \]`,
  String.raw`\[E = mc^2\]`,
  String.raw`$\{a\}_{1} \% b$`,
];

export const BLOCK_FORMULAS = [
  "$$\na \\\\\n- b\n=\n+ c \\, d\n$$",
  "\\[\n\\begin{cases}\n  1 \\\\\n  > 2\n\\end{cases}\n\\]",
  "$$a \\\\\n- b$$",
];

/** Markdown beside CJK text: the source, the kind of node, and that node's text. */
export const CJK_EMPHASIS = [
  ["**提示：**明天会下雨", "strong", "提示："],
  ["これは**「重要」**です", "strong", "「重要」"],
  ["**스크립트(script)**는 간단하다", "strong", "스크립트(script)"],
  ["他说*“好。”*然后走了", "emphasis", "“好。”"],
  ["~~旧价格：~~新价格", "delete", "旧价格："],
];

/** A sentence and the addresses in it. */
export const CJK_ADDRESSES = [
  ["见https://example.org/a。然后回来", ["https://example.org/a"]],
  [
    "（www.example.org）或www.example.com，谢谢",
    ["http://www.example.org", "http://www.example.com"],
  ],
  ["请访问https://example.org了解更多", ["https://example.org"]],
  ["https://example.org/docs를 보세요", ["https://example.org/docs"]],
  [
    "「https://example.org/wiki/中文」、https://example.org/wiki/C语言！",
    ["https://example.org/wiki/中文", "https://example.org/wiki/C语言"],
  ],
  ["[注 https://example.org/a，然后", ["https://example.org/a"]],
  ["写信给ann@example.org。谢谢", ["mailto:ann@example.org"]],
];
