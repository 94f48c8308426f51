/** Code execution: containers, the files that go into them, and those that come out. */
import { Unavailable } from "./files.ts";
import type { Container, ScriptedReply, UploadedFile } from "./types.ts";
import { type Body, blocksOf, checkRule } from "./wire.ts";

const LIFETIME_MS = 60 * 60_000;

export const offersCode = ({ tools = [] }: Body): boolean =>
  tools.some(({ type }) => type?.startsWith("code_execution_"));

/** A reply with no call has ended its turn. An upload in such a turn reaches no container. */
function currentTurn({ messages }: Body): Body["messages"] {
  const ended = messages.findLastIndex(
    ({ role, content }, index) =>
      role === "assistant" &&
      index < messages.length - 1 &&
      !blocksOf(content).some(({ type }) => type === "tool_use"),
  );
  return messages.slice(ended + 1);
}

function uploadsIn(messages: Body["messages"], files: UploadedFile[]): UploadedFile[] {
  const blocks = messages.flatMap(({ content }) => blocksOf(content));
  return blocks
    .filter(({ type }) => type === "container_upload")
    .map(({ file_id: id }) => {
      const file = files.find((one) => one.id === id && one.expiresAt > Date.now());
      if (!file) throw new Unavailable(404, `File not found: ${id}`);
      return file;
    });
}

export class Sandbox {
  readonly containers: Container[] = [];
  readonly #files: UploadedFile[];

  constructor(files: UploadedFile[]) {
    this.#files = files;
  }

  /** Refuses a request whose container or files do not exist. */
  check(body: Body): void {
    const usesSandbox = uploadsIn(body.messages, this.#files).length > 0 || body.container;
    checkRule(!usesSandbox || offersCode(body), "container: needs the code execution tool");
    if (body.container === undefined) return;
    checkRule(typeof body.container === "string", "container: Input should be a valid string");
    const container = this.containers.find(({ id }) => id === body.container);
    checkRule(container, `container: ${body.container} was never given out`);
    if (container.lostWith) throw new Unavailable(container.lostWith, "Internal server error");
    if (container.expiresAt <= Date.now()) throw new Unavailable(400, "The container has expired");
  }

  /** Runs a reply's code in the request's container or a new one, and gives the ids of its files. */
  run(
    body: Body,
    { code }: ScriptedReply,
    serial: number,
  ): { container: Container; fileIds: string[] } | undefined {
    if (!code) return undefined;
    checkRule(offersCode(body), "The script runs code, which the request does not offer");
    let container = this.containers.find(({ id }) => id === body.container);
    if (!container) {
      container = { id: `container_${serial}`, expiresAt: Date.now() + LIFETIME_MS, files: {} };
      this.containers.push(container);
    }
    for (const { name, bytes } of uploadsIn(currentTurn(body), this.#files))
      container.files[name] = bytes;
    const made = (code.files ?? []).map((file, index) => ({
      ...file,
      id: `file_made_${serial}_${index}`,
      expiresAt: Infinity,
      isDownloadable: true,
    }));
    this.#files.push(...made);
    return { container, fileIds: made.map(({ id }) => id) };
  }
}
