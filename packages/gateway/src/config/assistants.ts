/** The default assistant, those under `assistants`, and the keys that name an assistant or an approver. */
import { type Config, DEFAULT_ASSISTANT, DEFAULT_CONFIG, suggest } from "@forkline/core";
import type { Channels } from "./channels.ts";
import { textOf } from "./dependent-keys.ts";
import type { Path } from "./problems.ts";
import { ruleSections } from "./rule-sections.ts";
import type { Written } from "./schema.ts";
import type { Skills } from "./skills.ts";
import type { Source } from "./source.ts";
import { itemsOf, type Section, sectionOf } from "./tree.ts";
import type { ToolReference } from "./types.ts";

/** Each assistant's instructions, by its name in the config. */
export type Instructions = Map<string, string | undefined>;

/** The section of each assistant, the default one first. */
export const assistantSections = ({
  tree,
}: Source): { name: string; path: Path; section: Section }[] => [
  { name: DEFAULT_ASSISTANT, path: ["assistant"], section: sectionOf(tree.assistant) },
  ...Object.entries(sectionOf(tree.assistants)).map(([name, section]) => ({
    name,
    path: ["assistants", name],
    section: sectionOf(section),
  })),
];

async function instructionsIn(
  { problems, resolve, read }: Source,
  { instructions, instructionsFile }: Section,
  sectionPath: Path,
): Promise<string | undefined> {
  const written = textOf(instructionsFile);
  if (!written) return typeof instructions === "string" ? instructions.trim() : undefined;
  const path = [...sectionPath, "instructionsFile"];
  if (instructions) problems.add(path, "cannot be set beside instructions. Keep one of the two.");
  const file = resolve(written);
  const result = await read(file);
  if ("text" in result) return result.text.trim();
  problems.add(path, `${file} ${result.problem}`);
  return undefined;
}

export async function readInstructions(source: Source): Promise<Instructions> {
  const found: Instructions = new Map();
  for (const { name, path, section } of assistantSections(source)) {
    found.set(name, await instructionsIn(source, section, path));
  }
  return found;
}

export function checkAssistants(source: Source, channels: Channels): void {
  const { tree, problems } = source;
  const assistants = assistantSections(source).map(({ name }) => name);
  const people = Object.keys(sectionOf(tree.people));
  if (DEFAULT_ASSISTANT in sectionOf(tree.assistants)) {
    const fix = "Put its keys under assistant, or choose another name.";
    problems.add(["assistants", DEFAULT_ASSISTANT], `is the default assistant's name. ${fix}`);
  }
  const jobs = ["routines", "webhooks"].flatMap((kind) =>
    Object.entries(sectionOf(tree[kind])).map(([name, job]) => ({
      path: [kind, name],
      section: sectionOf(job),
    })),
  );
  const rules = ruleSections(source, channels);
  for (const { path, section } of [...rules, ...jobs]) {
    const name = textOf(section.assistant);
    if (!name || assistants.includes(name)) continue;
    problems.add([...path, "assistant"], `is not under assistants. ${suggest(name, assistants)}`);
  }
  for (const { path, section } of rules) {
    for (const { text, path: at } of itemsOf(section.approvers, [...path, "approvers"])) {
      if (people.includes(text)) continue;
      problems.add(at, `is not a name under people. ${suggest(text, people)}`);
    }
  }
}

/** Only modules know their tools' names, so these are checked once the modules are loaded. */
export function toolReferences(source: Source): ToolReference[] {
  return assistantSections(source)
    .flatMap(({ path, section }) => [
      ...itemsOf(section.tools, [...path, "tools"]),
      ...Object.keys(sectionOf(section.approval)).map((text) => ({
        text,
        path: [...path, "approval", text],
      })),
    ])
    .map(({ text, path }) => ({
      name: text,
      problem: source.problems.describe(path, "is not a tool or a worker."),
    }));
}

export function assembleAssistants(
  written: Written,
  texts: Instructions,
  skills: Skills,
): Pick<Config, "assistant" | "assistants"> {
  const { name = DEFAULT_CONFIG.assistant.name, tools } = written.assistant ?? {};
  const standard = texts.get(DEFAULT_ASSISTANT);
  const others = Object.entries(written.assistants ?? {}).map(([id, keys]) => {
    const { instructionsFile: _file, skills: _folders, ...asWritten } = keys;
    const own = { ...asWritten, ...skills.get(id) };
    const instructions = texts.get(id);
    return [id, instructions === undefined ? own : { ...own, instructions }];
  });
  return {
    assistant: {
      name,
      ...(standard && { instructions: standard }),
      ...(tools && { tools }),
      ...skills.get(DEFAULT_ASSISTANT),
    },
    assistants: Object.fromEntries(others),
  };
}
