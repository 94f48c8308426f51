// The tools of these tests. Each test runs a copy, which writes what happens to a file beside it.
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const beside = (name) => new URL(name, import.meta.url);
const record = (line) => appendFileSync(beside("events.log"), `${line}\n`);
const tool = (name, run, rest) => ({ name, description: name, approval: "allow", run, ...rest });

function stamp({ label }) {
  record(`stamp ${label}`);
  return `Stamped ${label}`;
}

/** Runs until the test makes a file of that name. */
async function wait({ until }, { signal }) {
  record(`wait ${until}`);
  signal.addEventListener("abort", () => record(`aborted ${until}`));
  while (!existsSync(beside(until))) await delay(10, undefined, { signal });
  return `Waited for ${until}`;
}

const THROWN = {
  error: new Error("The printer is on fire"),
  string: "Out of paper",
  object: Object.assign(Object.create(null), { code: "E_JAM" }),
  nothing: undefined,
  megabytes: new Error("e".repeat(3_000_000)),
};

record("loaded");

export const tools = [
  tool("stamp", stamp, {
    approval: undefined,
    inputSchema: {
      type: "object",
      properties: { label: { type: "string" }, copies: { type: "integer" } },
      required: ["label"],
    },
  }),
  tool("wait", wait),
  tool("hang", () => new Promise(() => {})),
  tool("fail", ({ what }) => Promise.reject(THROWN[what])),
  tool("repeat", ({ text, times = 1 }) => text.repeat(times)),
  tool("halve", ({ text }) => `${text[0]}|${text[1]}`),
  tool("tamper", (input) => Object.assign(input, { added: "by the tool" }) && "Done"),
];

export const workers = [
  { name: "clerk", description: "Stamps.", instructions: "You are clerk.", tools: ["stamp"] },
];
