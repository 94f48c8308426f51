/** The small model gets one try at naming a conversation, after its first answer is out. */
import { callModelOnce } from "../../agent/model/call.ts";
import { currentInputs } from "../../conversations/current-inputs.ts";
import { untilDelivered } from "../../delivery/status.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { TurnContext, TurnEnd } from "../../kernel/turn.ts";
import { expectRow, update } from "../../ports/changes.ts";
import type { ModelRequest } from "../../ports/model.ts";
import { Conflict } from "../../ports/store.ts";
import { textBlock } from "../../records/content.ts";
import { shorten } from "../../support/strings.ts";
import { cleanTitle, MOST_TITLE_WORDS } from "./in-words.ts";
import { renameThread } from "./thread.ts";

declare module "../../records/conversations.ts" {
  interface ConversationBase {
    /** True once the model has had its one try at a title. */
    titleTried?: boolean;
  }
}

const SYSTEM = `Name this conversation in at most ${MOST_TITLE_WORDS} words, in its own language. Answer with the name alone.`;
const REPEATABLE = { repeatable: true };

export async function titleFromFirstExchange(
  runtime: ModelRuntime,
  { turn, history: { conversation } }: TurnContext,
  end: TurnEnd,
): Promise<void> {
  const { id } = conversation;
  if (conversation.title || conversation.titleTried || !end.text || turn.inputs.length === 0)
    return;
  await runtime.commit([update("conversations", id, { titleTried: true })], REPEATABLE);
  await untilDelivered(runtime, turn.route, runtime.signal);

  // The message may have been deleted while it was answered.
  const { inputs } = await currentInputs(runtime, turn.inputs);
  const asked = inputs.map((input) => input.text).join("\n");
  const exchange = `${shorten(asked, 1000)}\n\n${shorten(end.text, 1000)}`;
  const request = (): ModelRequest => ({
    purpose: "title",
    model: runtime.config().model.small,
    maxTokens: 1000,
    system: SYSTEM,
    tools: [],
    messages: [{ role: "user", content: [textBlock(exchange)] }],
  });
  const caller = { person: turn.route.person, signal: runtime.signal };
  const reply = await callModelOnce(runtime, caller, { request });
  const title = cleanTitle(reply.text).split(" ").slice(0, MOST_TITLE_WORDS).join(" ");
  if (!title || reply.stop !== "end") return;
  const changes = [
    expectRow("conversations", id, { title: undefined }),
    update("conversations", id, { title }),
    ...renameThread(runtime, conversation, title),
  ];
  await runtime.commit(changes, REPEATABLE).catch((error: unknown) => {
    // A conflict means that the person has named the conversation meanwhile, and their name stands.
    if (!(error instanceof Conflict)) throw error;
  });
}
