/** A worker call is a conversation of its own, which starts from nothing but its input. */
import { newConversation } from "../conversations/create.ts";
import { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { type Ending, type Run, type ToolOutcome, toolError } from "../feature.ts";
import { type Change, insert } from "../ports/store.ts";
import type { Worker } from "../ports/toolbox.ts";
import { type Agent, workerAgent } from "../turns/agent.ts";
import type { Site } from "./site.ts";

const DEEPEST_CHAIN = 5;

/** The last step's changes are not committed yet: they go with whatever the caller makes of it. */
export interface Finish extends Ending {
  changes: Change[];
}

/** The agent loop. It is handed in, since the loop is also what calls workers. */
export type Converse = (core: Core, run: Run, agent: Agent, history: History) => Promise<Finish>;

/** The call's key is the conversation's id, so after a restart the worker goes on where it was. */
async function historyFor(core: Core, { run, call, key }: Site): Promise<History> {
  const stored = await core.store.get("conversations", key);
  if (stored) return History.of(core, stored);

  const made = newConversation(core, `worker:${key}`, {
    id: key,
    kind: "worker",
    title: call.name,
    origin: { conversationId: run.turn.conversationId },
  });
  const history = await History.of(core, made);
  const { input: text } = call.input as { input: string };
  const first = history.append(run.turn.id, {
    kind: "user",
    speaker: "Caller",
    text,
    blocks: [{ type: "text", text }],
  });
  await core.journal.commit([insert("conversations", made), ...first], { repeatable: true });
  return history;
}

/** The worker runs within its caller's turn, and so shares that turn's budget and stop signal. */
export async function callWorker(
  core: Core,
  site: Site,
  worker: Worker,
  converse: Converse,
): Promise<ToolOutcome> {
  const agent = workerAgent(core, worker, site.agent);
  if (agent.chain.length > DEEPEST_CHAIN) {
    const chain = agent.chain.join(" → ");
    return toolError(`Workers may nest ${DEEPEST_CHAIN} deep, and this is one more: ${chain}.`);
  }
  const history = await historyFor(core, site);
  const { text, problem, changes } = await converse(core, site.run, agent, history);
  return { text: [text, problem].filter(Boolean).join("\n\n"), isError: Boolean(problem), changes };
}
