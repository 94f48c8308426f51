import { expect, test } from "vitest";
import { run } from "./fixture.ts";
import { plainServer } from "./plain-server.ts";

const TOOLS = [
  {
    name: "echo",
    inputSchema: { type: "object" },
    outputSchema: { type: "object", required: ["never"] },
  },
];

test.each([
  [["Found 2 rows."], { rows: [1, 2] }, 'Found 2 rows.\n{"rows":[1,2]}'],
  [[], { rows: [] }, '{"rows":[]}'],
  [['{ "b": 2, "a": 1 }'], { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
  [["Sunny"], { result: "Sunny" }, "Sunny"],
  [["1", "2"], { result: [1, 2] }, "1\n2"],
  [["Sunny"], { sky: "Sunny", wind: 3 }, 'Sunny\n{"sky":"Sunny","wind":3}'],
])(
  "the texts %j with the structured content %j give %j",
  async (texts, structuredContent, expected) => {
    const { toolbox } = await plainServer(TOOLS);
    const content = texts.map((text) => ({ type: "text", text }));
    expect(await run(toolbox, "web__echo", { content, structuredContent })).toBe(expected);
  },
);

test("a result may have structured content alone", async () => {
  const { toolbox } = await plainServer(TOOLS);
  expect(await run(toolbox, "web__echo", { structuredContent: { a: 1 } })).toBe('{"a":1}');
});

test("an error's structured content reaches the model too", async () => {
  const { toolbox } = await plainServer(TOOLS);
  const result = {
    isError: true,
    content: [{ type: "text", text: "Failed." }],
    structuredContent: { code: 7 },
  };
  await expect(run(toolbox, "web__echo", result)).rejects.toThrow('Failed.\n{"code":7}');
});

test("a server's instructions go with its tools, and stay while it is down", async () => {
  const { toolbox, http, open, options } = await plainServer(TOOLS, "Search before you write.\n");
  const instructions = toolbox.instructions(["notes", "web__echo"]);
  expect(instructions).toEqual([
    expect.stringMatching(/"web".*web__.*\nSearch before you write\.$/),
  ]);
  expect(toolbox.instructions(["notes"])).toEqual([]);

  await Promise.all([toolbox.close(), http.close()]);
  expect((await open(options)).instructions(["web__echo"])).toEqual(instructions);
});

test("blank instructions are left out, and very long ones are cut", async () => {
  expect((await plainServer(TOOLS, " ")).toolbox.instructions(["web__echo"])).toEqual([]);
  const [long] = (await plainServer(TOOLS, "x".repeat(1e6))).toolbox.instructions(["web__echo"]);
  expect(long).toMatch(/\nx{8000}…$/);
});

test("images and resources are attached, and their base64 stays out of the text", async () => {
  const { toolbox } = await plainServer(TOOLS);
  const content = [
    { type: "text", text: "Here." },
    { type: "image", mimeType: "image/png", data: btoa("pixels") },
    { type: "resource", resource: { uri: "file:///tmp/Q1%20plan.pdf?v=2", blob: btoa("pages") } },
    { type: "resource", resource: { uri: "db://rows.csv", mimeType: "text/csv", text: "a,b" } },
  ];
  const files = [];
  const result = { content, structuredContent: { image: btoa("pixels"), width: 3 } };
  expect(await run(toolbox, "web__echo", result, undefined, (file) => files.push(file))).toBe(
    'Here.\na,b\n{"image":"[The attached file.]","width":3}',
  );
  expect(files).toEqual([
    { name: "image", mediaType: "image/png", bytes: Buffer.from("pixels") },
    { name: "file:///tmp/Q1 plan.pdf", bytes: Buffer.from("pages") },
    { name: "db://rows.csv", mediaType: "text/csv", bytes: Buffer.from("a,b"), isInText: true },
  ]);
});
