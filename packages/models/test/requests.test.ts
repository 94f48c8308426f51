import { expect, test } from "vitest";
import { emulated, shapeOf, tool, user } from "./chat.ts";

const file = (name, mediaType, text) => {
  const bytes = Buffer.from(`--${text}`, "latin1").subarray(2);
  return { type: "file", name, mediaType, bytes };
};
const search = { url: "https://example.org/a_(b)", title: "An [odd] page" };

test("each request starts with the bytes of the one before, and reads them from the cache", async () => {
  const { api, chat } = await emulated();
  Object.assign(chat.request, { system: "Be brief. ".repeat(400), tools: [tool("a"), tool("b")] });
  const first = await chat.say("one");
  api.script({ text: "Looking.", calls: [{ name: "a", input: { n: 1 } }, { name: "b" }] });
  const second = await chat.say("two");
  await chat.answer(second.calls);

  const bodies = api.requests.map(({ raw }) => raw);
  expect(bodies).toHaveLength(3);
  expect(bodies[1].startsWith(bodies[0].slice(0, -"]}".length))).toBe(true);
  expect(bodies[2].startsWith(bodies[1].slice(0, -"]}".length))).toBe(true);
  expect(first.usage).toMatchObject({ cacheRead: 0 });
  expect(first.usage.cacheWrite).toBeGreaterThan(1000);
  expect(second.usage.cacheRead).toBe(first.usage.cacheWrite);
  expect(second.usage.cacheWrite).toBeLessThan(100);
});

test.each(["summary", "title"])("a %s writes nothing to the cache", async (purpose) => {
  const { api, chat } = await emulated();
  Object.assign(chat.request, { purpose, tools: [tool("a")] });
  expect((await chat.say("long ".repeat(1000))).usage.cacheWrite).toBe(0);
  expect(api.requests[0].raw).not.toContain("cache_control");
});

test("effort is sent only when it is set", async () => {
  const { api, chat } = await emulated();
  await chat.say("one");
  chat.request.effort = "low";
  await chat.say("two");
  expect(api.requests.map(({ body }) => body.output_config)).toEqual([
    undefined,
    { effort: "low" },
  ]);
});

test("messages of one role are merged, and nothing empty or ill-formed is sent", async () => {
  const { api, chat } = await emulated();
  const calls = ["a", "b"].map((id) => ({ id, name: "clock", input: {} }));
  chat.request.system = " ";
  chat.request.messages.push(
    user(" \n"),
    { role: "assistant", text: "", calls: [] },
    user("😀".slice(0, 1)),
    { role: "assistant", text: "One moment.", calls: [] },
    { role: "assistant", text: "\n", calls, raw: "another provider's" },
    { role: "tool", callId: "a", text: "", isError: true },
    { role: "tool", callId: "b", text: "noon", isError: false },
  );
  await chat.say("well?");
  expect(shapeOf(api)).toEqual([
    "text text",
    "text tool_use tool_use",
    "tool_result tool_result text",
  ]);
  expect(api.requests[0].body.messages[2].content[0].is_error).toBe(true);
});

test("files go as images and documents", async () => {
  const { api, chat } = await emulated();
  const content = [
    file("a.png", "image/png", "\x89PNG"),
    file("b.pdf", "application/pdf", "%PDF-1.7"),
    file("c.txt", "text/plain", "caf\xc3\xa9"),
    file("d.txt", "text/plain", ""),
  ];
  chat.request.messages.push({ role: "user", content });
  await chat.next();
  expect(api.requests[0].body.messages[0].content).toMatchObject([
    { type: "image", source: { data: "iVBORw==" } },
    { type: "document", title: "b.pdf", source: { media_type: "application/pdf" } },
    { type: "document", title: "c.txt", source: { data: "café" } },
    { type: "text", text: "[The file d.txt is empty.]" },
  ]);
});

test.each([[file("a.png", "image/png", "GIF89a")], [file("a.pdf", "application/pdf", "<html>")]])(
  "a file that the API refuses is an attachment error",
  async (block) => {
    const { chat } = await emulated();
    chat.request.messages.push({ role: "user", content: [block] });
    await expect(chat.next()).rejects.toMatchObject({ kind: "attachment" });
  },
);

test("a search's answer starts a paragraph, and lists its sources", async () => {
  const { api, chat } = await emulated();
  chat.request.webSearch = true;
  api.script({ search: { ...search, preface: "Searching." }, deltas: ["It is ", "so."] });
  const { text, stop } = await chat.say("is it?");
  expect(text).toBe(
    "Searching.\n\nIt is so.\n\nSources: [An \\[odd\\] page](<https://example.org/a_(b)>)",
  );
  expect([chat.deltas.join(""), stop]).toEqual([text, "end"]);
});

test("a paused search resumes, and its history stays valid once search is off", async () => {
  const { api, chat } = await emulated();
  chat.request.webSearch = true;
  api.script({ search, stop: "pause_turn" }, { search, text: "Found." });
  expect((await chat.say("look")).stop).toBe("pause");
  await chat.next();
  await chat.say("thanks");
  expect(shapeOf(api)[1]).toBe("thinking server_tool_use thinking web_search_tool_result text");
  expect(api.requests[2].raw).toContain("encrypted_index");

  chat.request.webSearch = false;
  await chat.say("again");
  expect(api.requests[3].body.messages[1].content).toEqual([{ type: "text", text: "Found." }]);
  expect(api.refused).toEqual([]);
});

test("a history that ends with the assistant's words is not sent as a prefill", async () => {
  const { api, chat } = await emulated();
  await chat.say("one");
  await chat.next();
  await chat.say("two");
  expect(api.refused).toEqual([]);
});

const text = { type: "string" };
test.each([
  [
    "non-standard keywords, but not properties or data with such names",
    { $schema: "x", properties: { nullable: { ...text, nullable: true, default: { "x-a": 1 } } } },
    { properties: { nullable: { ...text, default: { "x-a": 1 } } } },
  ],
  [
    "the forms of older drafts",
    { properties: { a: { items: [text], required: true, exclusiveMinimum: true } } },
    { properties: { a: { prefixItems: [text] } } },
  ],
  [
    "a top-level oneOf",
    {
      oneOf: [
        { properties: { op: { const: "get" }, id: text }, required: ["op", "id"] },
        { properties: { op: { const: "list" } }, required: ["op"] },
      ],
    },
    {
      properties: { op: { anyOf: [{ const: "get" }, { const: "list" }] }, id: text },
      required: ["op"],
    },
  ],
  [
    "a top-level allOf with references, one of them to itself",
    {
      allOf: [{ $ref: "#/$defs/a" }],
      $defs: { a: { $ref: "#/$defs/a", properties: { id: text } } },
    },
    { properties: { id: text }, $defs: { a: { $ref: "#/$defs/a", properties: { id: text } } } },
  ],
])("a schema is cleaned of %s", async (_, schema, cleaned) => {
  const { api, chat } = await emulated();
  const original = structuredClone(schema);
  chat.request.tools = [tool("a", schema)];
  await chat.say("hi");
  expect(api.requests[0].body.tools[0].input_schema).toEqual({ type: "object", ...cleaned });
  expect(schema).toEqual(original);
});
