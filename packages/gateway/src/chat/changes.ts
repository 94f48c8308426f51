/** What the tree does to one of the web chat's own conversations. */
import {
  type Context,
  type Conversation,
  type Engine,
  findHandler,
  type OperatorResult,
  type PersonAt,
  scopeOf,
} from "@forkline/core";

const MISSING = { kind: "missing", reason: "The web chat has no such conversation." } as const;

async function ownConversation(
  { store }: Context,
  at: PersonAt,
  id: string,
): Promise<Conversation | undefined> {
  const conversation = await store.get("conversations", id);
  return conversation?.scope === scopeOf(at) ? conversation : undefined;
}

export const renameConversation = (
  engine: Engine,
  at: PersonAt,
  id: string,
  title: string,
): Promise<OperatorResult> =>
  engine.perform(async (ctx) => {
    const conversation = await ownConversation(ctx, at, id);
    const setTitle = findHandler(ctx, (feature) => feature.setTitle);
    return conversation && setTitle
      ? { kind: "done", changes: setTitle(ctx, conversation, title) }
      : MISSING;
  });

export async function deleteConversation(
  engine: Engine,
  at: PersonAt,
  id: string,
): Promise<OperatorResult> {
  if (!(await ownConversation(engine.context, at, id))) return MISSING;
  const { refusal } = await engine.runEffect({ kind: "deleteConversation", input: { id } });
  return refusal ? { kind: "refused", reason: refusal } : { kind: "done", changes: [] };
}
