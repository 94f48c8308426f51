import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ToolboxError } from "@forkline/tools";
import { expect, test } from "vitest";
import { namesIn, run, toolboxFixture, worker } from "./fixture.ts";

const toolSource = (name, rest = "run() {}") => `{ name: "${name}", description: "d", ${rest} }`;
const toolsSource = (...tools) => `export const tools = [${tools.join(", ")}];`;

test("a module named by several paths runs once, and gives its tools and its workers", async () => {
  const { dir, write, open } = toolboxFixture();
  const file = write(
    "a.mjs",
    `import { appendFileSync } from "node:fs";
     appendFileSync(${JSON.stringify(join(dir, "runs"))}, "x");
     ${toolsSource(toolSource("clock"))}
     export const workers = [{ name: "timer", description: "d", instructions: "i", effort: "low" }];`,
  );
  symlinkSync(file, join(dir, "link.mjs"));
  const again = write("again.mjs", 'export * from "./a.mjs";');
  const modules = [file, join(dir, "link.mjs"), `${dir}/./a.mjs`, again];
  const toolbox = await open({ modules, workers: [worker("boss", ["timer", "clock"])] });
  expect(readFileSync(join(dir, "runs"), "utf8")).toBe("x");
  expect(toolbox.tools()).toMatchObject([{ name: "clock", approval: "ask" }]);
  expect(toolbox.workers).toMatchObject([
    { name: "boss" },
    { name: "timer", tools: [], effort: "low" },
  ]);
});

test.each([
  ['"plain"', "plain"],
  ["({ got: input, aborted: signal.aborted })", '{"got":{"a":1},"aborted":false}'],
  ["Promise.resolve(0)", "0"],
  ["undefined", "null"],
  ["[10n, new Set([1])]", '["10",[1]]'],
])("a tool that returns %s gives %s", async (expression, text) => {
  const { write, open } = toolboxFixture();
  const source = toolsSource(toolSource("t", `run: (input, { signal }) => ${expression}`));
  const toolbox = await open({ modules: [write("a.mjs", source)] });
  expect(await run(toolbox, "t", { a: 1 })).toBe(text);
});

test("one error lists every problem, each with its fix", async () => {
  const { dir, write, open } = toolboxFixture();
  const modules = [
    join(dir, "missing.mjs"),
    write("throws.mjs", 'throw new Error("no database");'),
    write("default.mjs", "export default { tools: [] };"),
    write("object.mjs", "export const tools = {};"),
    write(
      "bad.mjs",
      `${toolsSource(
        "null",
        toolSource("lazy", 'aproval: "deny"'),
        toolSource("typed", 'run() {}, inputSchema: { type: "string" }, approval: "yes"'),
        ...["my tool", "notes", "web_search", "twin", "files__x"].map((name) => toolSource(name)),
      )}
      export const workers = [{ name: "w", description: "d", tools: "twin", maxTokens: 0 }];`,
    ),
  ];
  const workers = [worker("twin", ["web_serch", "lazy", "file__read", "zzzzzz*"])];
  const mcpServers = { files: { command: "unused" }, files__old: { command: "unused" } };
  const error = await open({ modules, workers, mcpServers }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ToolboxError);
  const expected = [
    /missing.mjs: there is no such file/,
    /throws.mjs: it failed to load: no database/,
    /default.mjs: it exports neither/,
    /object.mjs: "tools" is not a list/,
    /tools\[0\] is not an object/,
    /"lazy" has no "run". It must be a function/,
    /"lazy" has the unknown key "aproval". Did you mean "approval"/,
    /"typed" has an invalid "inputSchema"/,
    /"typed" has an invalid "approval". It must be one of allow, ask, deny/,
    /worker "w" has no "instructions"/,
    /worker "w" has an invalid "tools"/,
    /worker "w" has an invalid "maxTokens"/,
    /"files" and "files__old" could give two tools one name/,
    /"my tool" in .*bad.mjs has an invalid name/,
    /"notes" .* has the name of a built-in tool/,
    /"web_search" .* has the name of a built-in tool/,
    /"files__x" .* MCP server "files"/,
    /worker "twin" in the config has the name of a tool in .*bad.mjs/,
    /unknown tool "web_serch". Did you mean "web_search"/,
    /unknown tool "file__read". Did you mean "files__read"/,
    /unknown tool "zzzzzz\*". It may name notes, /,
  ];
  expect(error.problems).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  for (const problem of error.problems) expect(error.message).toContain(problem);
});

test("workers may name built-in tools, each other, patterns and a down server's tools", async () => {
  const { dir, open } = toolboxFixture();
  const workers = [
    worker("a", ["b", "notes", "web_search", "files__read", "files__*"]),
    worker("b", ["a", "no*", "fil*", "*"]),
  ];
  const toolbox = await open({ workers, mcpServers: { files: { command: join(dir, "absent") } } });
  expect(toolbox.workers).toEqual(workers);
});

test("the example module loads, and its tools work", async () => {
  const { dir, open } = toolboxFixture();
  const example = fileURLToPath(new URL("../../../config/example-module.mjs", import.meta.url));
  const toolbox = await open({ modules: [example] });
  expect(namesIn(toolbox)).toEqual(["world_clock", "disk_space"]);
  expect(toolbox.workers).toMatchObject([{ name: "meeting_planner", tools: ["world_clock"] }]);
  const input = { zones: ["Asia/Tokyo"], at: "2027-01-04T20:00Z" };
  expect(await run(toolbox, "world_clock", input)).toMatch(/5 January 2027.*05:00/);
  await expect(run(toolbox, "world_clock", { ...input, at: "soon" })).rejects.toThrow("ISO 8601");
  expect(JSON.parse(await run(toolbox, "disk_space", { path: dir })).totalGB).toBeGreaterThan(0);
});
