// Each tool answers with a word of its own, and `whoami` with what it was told of its call.
const tool = (name, run, approval = "allow") => ({ name, description: name, approval, run });

export const tools = [
  tool("deploy", () => "deployed"),
  tool("lights", () => "switched"),
  tool("pay", ({ sum }) => `paid ${sum}`, "ask"),
  tool("whoami", (_input, { person, place, assistant, env }) => ({
    person,
    place,
    assistant,
    greeting: env.GREETING,
  })),
];

export const workers = [
  {
    name: "helper",
    description: "Helps.",
    instructions: "You are the helper.",
    tools: ["deploy", "lights"],
  },
];
