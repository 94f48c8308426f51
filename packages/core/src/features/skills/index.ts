/** Skills: the system prompt names them, and the `read_skill` tool reads inside their folders. */
import { basename } from "node:path";
import { settingsOf } from "../../access/assistants.ts";
import { runUserTool } from "../../agent/tools/user-tool.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Feature } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError } from "../../kernel/tool.ts";
import type { RunOptions, Skill } from "../../ports/toolbox.ts";
import { suggest } from "../../support/spelling.ts";
import { decodeText } from "../../text/decode.ts";

const MOST_FILES_LISTED = 100;

function fileList(paths: string[]): string {
  if (paths.length === 0) return "";
  const more = paths.length - MOST_FILES_LISTED;
  const lines = [...paths.slice(0, MOST_FILES_LISTED), ...(more > 0 ? [`and ${more} more`] : [])];
  return `\n\n[The skill's other files, to read with \`path\`:\n${lines.join("\n")}]`;
}

async function readSkill(
  { toolbox: { outside }, media }: ModelRuntime,
  skill: Skill,
  path: string | undefined,
  { signal, attach }: RunOptions,
): Promise<string> {
  if (!outside) throw new Error("This gateway cannot read skills.");
  const bytes = await outside.readSkillFile(skill, path || basename(skill.file));
  const isPlain = await media.read(bytes, signal).then(
    ({ kind }) => kind === "other",
    () => false,
  );
  const text = (isPlain ? await decodeText(bytes) : undefined)?.replace(/\r+\n|\r/g, "\n");
  if (!path) return (text ?? "").trim() + fileList(await outside.listSkillFiles(skill));
  // As a file of the conversation, a template can be sent and a script can be run in a sandbox.
  attach({ name: basename(path), bytes, isInText: text !== undefined });
  return text ?? "";
}

const readSkillTool: BuiltInTool<{ name: string; path?: string }, ModelRuntime> = {
  name: "read_skill",
  isReplaceable: true,
  readsOutside: true,
  description: "Read a skill's instructions, or with `path` another file in its folder.",
  inputSchema: {
    type: "object",
    properties: { name: { type: "string" }, path: { type: "string" } },
    required: ["name"],
  },
  isOn: (_config, { skills = [] }) => skills.length > 0,
  instructions: ({ skills = [] }) =>
    [
      "Skills are your owner's instructions for particular tasks. Before a task that fits one, read it with read_skill, and follow it:",
      ...skills.map(({ name, description }) => `- ${name}: ${description}`),
    ].join("\n"),
  async run(runtime, { name, path }, call) {
    const { skills = [] } = settingsOf(runtime.config(), call.assistant.id);
    const skill = skills.find((one) => one.name === name.trim().toLowerCase());
    if (!skill) {
      const names = skills.map((one) => one.name);
      return toolError(`There is no such skill. ${suggest(name, names)}`);
    }
    return runUserTool(runtime, call, {
      name: call.call.name,
      run: (_input, options) => readSkill(runtime, skill, path?.trim(), options),
    });
  },
};

export const skills: Feature = { name: "skills", tools: [readSkillTool] };
