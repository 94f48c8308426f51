/** The `send_file` tool: sends text that the model writes, or a file of its history, to the chat. */
import { newFile } from "../../agent/tools/attached-files.ts";
import { cleanFileName, endingOf, nameAndType } from "../../agent/tools/file-names.ts";
import { sendFiles } from "../../agent/tools/send-files.ts";
import type { Context } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { Feature } from "../../kernel/feature.ts";
import { type BuiltInTool, toolError } from "../../kernel/tool.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import type { FileBlock } from "../../records/content.ts";
import { filesIn } from "../../records/entries.ts";
import { oneLine } from "../../support/strings.ts";
import { readTags } from "../../text/tags.ts";

interface SendFileInput {
  name: string;
  text?: string;
  file?: string;
  caption?: string;
}

type Chosen = { file: FileBlock; changes: Change[] } | { problem: string };

/** Formats that no program opens when the file holds plain text. */
const BINARY_ENDING = /\.(png|jpe?g|gif|webp|heic|pdf|docx?|xlsx?|pptx?|od[tsp]|zip|mp[34]|ogg)$/i;
const TEXT_TYPE = /^text\/|[/+](json|xml)$/;

async function fileFromText(givenName: string, text: string): Promise<Chosen> {
  const { name, mediaType } = await nameAndType(givenName);
  if (BINARY_ENDING.test(name)) {
    const problem = `Text cannot make a ${endingOf(name)} file. Write a format such as .csv, .md, .html or .svg.`;
    return { problem };
  }
  const textType = TEXT_TYPE.test(mediaType) ? mediaType : "text/plain";
  return newFile({ name, mediaType: textType }, Buffer.from(text));
}

/** The file's own ending is kept, because apps choose by it how to open the file. */
function renamed(file: FileBlock, givenName: string): string {
  const name = givenName.trim() ? cleanFileName(givenName) : cleanFileName(file.name);
  const ending = endingOf(file.name);
  const keepsFormat =
    name.toLowerCase().endsWith(ending.toLowerCase()) ||
    (TEXT_TYPE.test(file.mediaType) && endingOf(name) && !BINARY_ENDING.test(name));
  return keepsFormat ? name : name + ending;
}

/** Looks only in the caller's own history, so an id from any other conversation finds nothing. */
async function fileFromHistory(
  { store }: Context,
  { modelHistory }: ToolCallContext,
  givenName: string,
  id: string,
): Promise<Chosen> {
  const { head } = modelHistory.conversation;
  const entries = head ? await store.path(head, "whole") : [];
  const file = entries.flatMap(filesIn).find((candidate) => candidate.id === id);
  if (!file) {
    const problem = `This conversation has no file with the id "${oneLine(id)}". Give an id from a line that starts with [File. Paths and links cannot be sent.`;
    return { problem };
  }
  const sent = file.original ?? file;
  const name = givenName === file.name ? sent.name : givenName;
  const { mediaType, size } = sent;
  return {
    file: { type: "file", id: sent.id, name: renamed(sent, name), mediaType, size },
    changes: [],
  };
}

function chooseFile(
  ctx: Context,
  { name, text, file }: SendFileInput,
  call: ToolCallContext,
): Promise<Chosen> | Chosen {
  if (text && !file) return fileFromText(name, text);
  if (file && !text) return fileFromHistory(ctx, call, name, file);
  return { problem: "Give either `text`, which may not be empty, or `file`." };
}

const sendFileTool: BuiltInTool<SendFileInput> = {
  name: "send_file",
  isReplaceable: true,
  description:
    "Send a file to the chat: `text` that you write, such as a long table as CSV, or the `file` with that id.",
  inputSchema: {
    type: "object",
    properties: {
      name: { type: "string" },
      text: { type: "string" },
      file: { type: "string" },
      caption: { type: "string" },
    },
    required: ["name"],
  },
  async run(ctx, input, call) {
    const chosen = await chooseFile(ctx, input, call);
    if ("problem" in chosen) return toolError(`Not sent: ${chosen.problem}`);
    const sending = await sendFiles(ctx, call, [chosen.file], readTags(input.caption ?? "").text);
    if (!sending.allowed) return toolError(`Not sent: ${sending.reason}`);
    const changes = [...chosen.changes, ...sending.changes];
    const files = [{ ...chosen.file, isSent: true as const }];
    return { kind: "result", text: "Sent.", files, isError: false, changes };
  },
};

export const sendFile: Feature = { name: "send-file", tools: [sendFileTool] };
