/** A worker call is a conversation of its own, which starts from nothing but its input. */
import { newConversation } from "../../conversations/create.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import { History } from "../../kernel/history.ts";
import { type ToolOutcome, toolError } from "../../kernel/tool.ts";
import type { LoopResult, ToolCallContext, TurnContext } from "../../kernel/turn.ts";
import { insert } from "../../ports/changes.ts";
import type { Worker } from "../../ports/toolbox.ts";
import { textBlock } from "../../records/content.ts";
import type { WorkerConversation } from "../../records/conversations.ts";
import { filesIn } from "../../records/entries.ts";
import { workerAssistant } from "../assistant.ts";

const DEEPEST_CHAIN = 5;

/** The agent loop. It is handed in, because the loop is also what calls workers. */
export type AgentLoop = (runtime: ModelRuntime, turn: TurnContext) => Promise<LoopResult>;

/** The call's key is the conversation's id, so after a restart the worker goes on where it was. */
async function workerHistory(
  runtime: ModelRuntime,
  { turn, call, callKey }: ToolCallContext,
): Promise<History> {
  const stored = await runtime.store.get("conversations", callKey);
  if (stored) return History.load(runtime, stored);

  const made: WorkerConversation = {
    ...newConversation(runtime, `worker:${callKey}`),
    id: callKey,
    kind: "worker",
    title: call.name,
    origin: { conversationId: turn.conversationId },
  };
  const history = await History.load(runtime, made);
  const { input: text } = call.input as { input: string };
  const blocks = [textBlock(text)];
  const first = history.append(turn.id, { kind: "user", speaker: "Caller", text, blocks });
  await runtime.commit([insert("conversations", made), ...first], { repeatable: true });
  return history;
}

/** The worker runs within its caller's turn, and so shares that turn's budget and stop signal. */
export async function callWorker(
  runtime: ModelRuntime,
  caller: ToolCallContext,
  worker: Worker,
  loop: AgentLoop,
): Promise<ToolOutcome> {
  const assistant = workerAssistant(runtime, worker, caller.assistant);
  if (assistant.workerChain.length > DEEPEST_CHAIN) {
    const chain = assistant.workerChain.join(" → ");
    return toolError(`Workers may nest ${DEEPEST_CHAIN} deep, and this is one more: ${chain}.`);
  }
  const modelHistory = await workerHistory(runtime, caller);
  const { text, problem, changes } = await loop(runtime, {
    ...caller,
    assistant,
    modelHistory,
    showsAnswers: false,
    mayStaySilent: false,
    shownText: undefined,
    ownsConversation: false,
    takeInput: async () => [],
  });
  // The caller gets the ids of the worker's files, so it can send them without having to read them.
  const files = modelHistory.entries.flatMap(filesIn).map(({ readable, ...file }) => file);
  return {
    kind: "result",
    text: [text, problem].filter(Boolean).join("\n\n"),
    files: files.length > 0 ? files : undefined,
    isError: Boolean(problem),
    changes,
  };
}
