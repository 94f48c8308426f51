/** Finds the skills that a config key lists, and reads their front matter. */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DEFAULT_ASSISTANT, type Skill } from "@forkline/core";
import { locateSkillFile } from "@forkline/tools";
import { parseDocument } from "yaml";
import { stampOf } from "./files.ts";
import type { Path } from "./problems.ts";
import type { Source } from "./source.ts";
import { sectionOf } from "./tree.ts";

/** By the name of each assistant that lists skills of its own. */
export type Skills = Map<string, { skills: Skill[] }>;

const FRONT_MATTER = /^\s*---[^\S\n]*\n(.*?\n)??---[^\S\n]*(?:\n|$)/s;
const VALID_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u;
/** The format allows 1,024 characters, and some published skills have more. */
const LONGEST_DESCRIPTION = 2048;

/** A problem follows the file's path in a sentence. */
type Read<T> = T | { problem: string };

function readFrontMatter(text: string): Read<Omit<Skill, "file">> {
  const match = FRONT_MATTER.exec(text);
  if (!match) {
    const fix = 'Begin it with the lines "---", "name: …", "description: …" and "---".';
    return { problem: `has no front matter. ${fix}` };
  }
  // With the failsafe schema every value is text, so a skill may be named 404. Text that is
  // copied from a web page has no-break spaces, which YAML does not take for spaces.
  const document = parseDocument((match[1] ?? "").replaceAll("\u00A0", " "), {
    schema: "failsafe",
  });
  const [error] = document.errors;
  if (error) {
    const fix = 'Put a value with ": " or brackets in quotes, and indent with spaces.';
    const line = (error.linePos?.[0].line ?? 1) + 1;
    return { problem: `has front matter that is not valid YAML, in line ${line}. ${fix}` };
  }
  const [name, description] = ["name", "description"].map((key) => {
    const value = document.get(key);
    return typeof value === "string" ? value.normalize().replace(/\s+/g, " ").trim() : "";
  });
  if (!name) return { problem: 'has no name in its front matter. Add a line "name: my-skill".' };
  if (!VALID_NAME.test(name)) {
    const fix = "Use up to 64 lower-case letters and digits, with single hyphens between words.";
    return { problem: `has an invalid name. ${fix}` };
  }
  if (!description) {
    const fix = 'Add a line "description: …" that says what the skill does and when to use it.';
    return { problem: `has no description in its front matter. ${fix}` };
  }
  if (description.length > LONGEST_DESCRIPTION) {
    const fix = "It is sent with every request, so shorten it to 1,024.";
    return { problem: `has a description of ${description.length} characters. ${fix}` };
  }
  return { name, description };
}

async function readSkill({ read }: Source, file: string): Promise<Read<Skill>> {
  if (!(await locateSkillFile(dirname(file), basename(file)))) {
    return { problem: "is not a file inside the skill's folder. Link the whole folder instead." };
  }
  const result = await read(file);
  const fields = "text" in result ? readFrontMatter(result.text) : result;
  return "problem" in fields ? fields : { ...fields, file };
}

/** Undefined if the path is no folder. The folder is watched, so that a new skill is noticed. */
function namesIn({ stamps }: Source, folder: string): string[] | undefined {
  try {
    const names = readdirSync(folder).filter((name) => !name.startsWith("."));
    stamps.set(folder, stampOf(folder));
    return names.sort();
  } catch {
    return undefined;
  }
}

/** The SKILL.md of a folder that is a skill, or else those of the folders directly in it. */
function skillFilesIn(source: Source, folder: string, depth = 1): string[] | undefined {
  const names = namesIn(source, folder);
  const own = names?.find((name) => name.toLowerCase() === "skill.md");
  if (own) return [join(folder, own)];
  if (depth === 0) return [];
  return names?.flatMap((name) => skillFilesIn(source, join(folder, name), depth - 1) ?? []);
}

/** Reads the folders that are written at `path` in the config. The order is that of the names. */
async function skillsAt(source: Source, path: Path, written: unknown): Promise<Skill[]> {
  const skills = new Map<string, Skill>();
  for (const [index, entry] of [written].flat().entries()) {
    if (typeof entry !== "string" || !entry.trim()) continue;
    const at = Array.isArray(written) ? [...path, index] : path;
    const folder = source.resolve(entry.trim());
    const files = skillFilesIn(source, folder);
    if (!files) {
      source.stamps.set(folder, stampOf(folder));
      source.problems.add(at, `${folder} is not a folder. A path is relative to the config file.`);
    }
    for (const file of files ?? []) {
      const report = (problem: string): void =>
        source.problems.add([...at, basename(dirname(file))], `${file} ${problem}`);
      const skill = await readSkill(source, file);
      if ("problem" in skill) {
        report(skill.problem);
        continue;
      }
      const first = skills.get(skill.name) ?? skill;
      if (first.file === file) skills.set(skill.name, skill);
      else report(`has the same name as ${first.file}. Rename one.`);
    }
  }
  return [...skills.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The key `skills` belongs to the default assistant, and the others inherit it. */
export async function readSkills(source: Source): Promise<Skills> {
  const { tree } = source;
  const sections = [
    { name: DEFAULT_ASSISTANT, path: [], written: tree.skills },
    ...Object.entries(sectionOf(tree.assistants)).map(([name, section]) => ({
      name,
      path: ["assistants", name],
      written: sectionOf(section).skills,
    })),
  ];
  const found: Skills = new Map();
  for (const { name, path, written } of sections) {
    if (written) found.set(name, { skills: await skillsAt(source, [...path, "skills"], written) });
  }
  return found;
}
