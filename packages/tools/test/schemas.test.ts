import { expect, test } from "vitest";
import { emulated } from "../../models/test/chat.ts";
import { namesIn, toolboxFixture } from "./fixture.ts";
import { plainServer } from "./plain-server.ts";

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const warnings = (lines) => lines.filter(({ level }) => level === "warn");

async function expectApiToAccept(tools) {
  const { api, chat } = await emulated();
  chat.request.tools = tools;
  await chat.say("hi");
  expect(api.refused).toEqual([]);
}

test("boolean subschemas, and data that looks like a schema, are kept as they are", async () => {
  const inputSchema = object(
    {
      x: true,
      y: false,
      type: { items: true, default: { type: "int" } },
      z: { $ref: "#/$defs/a~1b" },
    },
    { $defs: { "a/b": { enum: [{ type: "int" }] } }, additionalProperties: false },
  );
  const { toolbox, lines } = await plainServer([{ name: "a", inputSchema }]);
  expect(toolbox.tools()).toMatchObject([{ name: "web__a", inputSchema }]);
  expect(warnings(lines)).toEqual([]);
  await expectApiToAccept(toolbox.tools());
});

test.each([
  [
    { type: "int", minimum: 1 },
    { type: "integer", minimum: 1 },
  ],
  [{ type: ["Str", "string", "None"] }, { type: ["string", "null"] }],
  [
    { type: "list", items: { type: "float" } },
    { type: "array", items: { type: "number" } },
  ],
  [
    { anyOf: [{ type: "bool" }, { type: "dict" }] },
    { anyOf: [{ type: "boolean" }, { type: "object" }] },
  ],
  [{ type: "datetime", description: "When" }, { description: "When" }],
  [{ type: ["string", "constructor"] }, {}],
  ["int", { type: "integer" }],
  [null, {}],
  [{ type: "object", required: true, properties: [] }, { type: "object" }],
  [{ required: ["a", "a", 1] }, { required: ["a"] }],
  [{ enum: "a,b", examples: "a", description: null, format: 1, pattern: {} }, {}],
  [{ minLength: -1, maxItems: "3", multipleOf: 0, anyOf: [], exclusiveMinimum: true }, {}],
  [{ $ref: "#/$defs/missing", title: "T" }, { title: "T" }],
])("the property %j becomes %j, for a server's tool and a module's", async (given, repaired) => {
  const inputSchema = object({ a: given });
  const { open, write, options, lines } = await plainServer([{ name: "a", inputSchema }]);
  const source = `export const tools = [{ name: "own", description: "d", run() {}, inputSchema: ${JSON.stringify(inputSchema)} }];`;
  lines.length = 0;
  const toolbox = await open({ ...options, modules: [write("a.mjs", source)] });
  await toolbox.settled;
  expect(toolbox.tools().map((tool) => tool.inputSchema)).toEqual(
    Array(2).fill(object({ a: repaired })),
  );
  const at = expect.arrayContaining([expect.stringMatching(/^\/properties\/a/)]);
  expect(warnings(lines)).toMatchObject([
    { tool: "own", at },
    { server: "web", tool: "a", at },
  ]);
  await expectApiToAccept(toolbox.tools());
});

test("a tool that cannot be used is set aside and logged, and costs no other tool", async () => {
  const { toolbox, lines } = await plainServer([
    { name: "bare" },
    { name: "untyped", description: null, inputSchema: { properties: { a: { type: "string" } } } },
    { name: "odd_output", inputSchema: { type: "object" }, outputSchema: 5, annotations: "none" },
    { name: "scalar", inputSchema: { type: "string" } },
    { description: "No name" },
    null,
  ]);
  expect(namesIn(toolbox)).toEqual(["web__bare", "web__odd_output", "web__untyped"]);
  expect(warnings(lines)).toMatchObject([
    { tool: "scalar", reason: expect.stringContaining("object") },
    { reason: expect.stringContaining("name") },
    { reason: expect.stringContaining("name") },
  ]);
  await expectApiToAccept(toolbox.tools());
});

test("the tools that the first release kept for a server are read, and repaired", async () => {
  const { dir, open, write } = toolboxFixture();
  write(
    "web__tools.json",
    JSON.stringify([{ name: "a", description: "d", inputSchema: object({ n: { type: "int" } }) }]),
  );
  const toolbox = await open({ cacheDir: dir, mcpServers: { web: { command: `${dir}/absent` } } });
  expect(toolbox.tools()).toMatchObject([
    { name: "web__a", inputSchema: object({ n: { type: "integer" } }) },
  ]);
});
