/** Replaces the start of a context with a summary. The summary is one more entry; nothing is deleted. */
import { enqueueCommand } from "../commands/enqueue.ts";
import type { History } from "../conversations/history.ts";
import { accountOf, type Core } from "../core.ts";
import { notice, type Slot } from "../delivery/compose.ts";
import type { Feature, Run } from "../feature.ts";
import { ModelError } from "../ports/model.ts";
import type { Change } from "../ports/store.ts";
import { currentAt, seatAt, seatFor } from "../routing/seat.ts";
import { count } from "../support/words.ts";
import { type Agent, assistantFor } from "../turns/agent.ts";
import { inReadingOrder } from "../turns/request.ts";
import {
  type Cut,
  contextTokens,
  estimate,
  planCut,
  scaleOf,
  textTokens,
  thresholdFor,
} from "./measure.ts";
import { summarise, whyNoSummary } from "./summary.ts";

const PURPOSE =
  "this conversation so that the assistant can carry on from the summary alone. Keep facts, names, decisions, preferences, open tasks and the results of tools.";

interface Order {
  history: History;
  agent: Agent;
  cut: Cut;
  threshold: number;
  /** Where the notice goes. */
  slot: Slot;
  notify: boolean;
  signal: AbortSignal;
  focus?: string;
}

async function compact(core: Core, order: Order): Promise<{ done: boolean; changes: Change[] }> {
  const { history, agent, cut, threshold, slot, notify, signal, focus } = order;
  const before = contextTokens(history.entries);
  const scale = scaleOf(history.entries, agent);
  // Where a message cannot be edited, the one notice is the outcome.
  if (notify && accountOf(core, slot.route)?.api?.edit) {
    await core.journal.commit(await notice(core, slot, "Compacting the conversation…"));
  }
  const tell = async (text: string): Promise<Change[]> => (notify ? notice(core, slot, text) : []);
  const waitForGrowth = (): number => estimate(inReadingOrder(history.entries)) + threshold / 8;

  let text: string;
  try {
    const purpose = focus ? `${PURPOSE} Focus on: ${focus}` : PURPOSE;
    text = await summarise(core, cut.replaced, {
      purpose,
      person: slot.route.person,
      signal,
    });
    if (textTokens(text) >= estimate(cut.replaced)) {
      throw new ModelError("rejected", "The summary was no shorter than what it would replace.");
    }
  } catch (error) {
    const told = await tell(
      `Could not compact the conversation. ${whyNoSummary(core, error, signal)}`,
    );
    const putOff = signal.aborted ? [] : [history.set({ compactAfter: waitForGrowth() })];
    return { done: false, changes: [...putOff, ...told] };
  }
  const freed = estimate(cut.replaced) * scale - textTokens(text);
  const after = Math.round(before - freed);
  const changes = [
    ...history.append(slot.turnId, {
      kind: "compaction",
      text,
      keepDepth: cut.keepDepth,
      tokens: after,
    }),
    history.set({ compactAfter: after > 0.75 * threshold ? waitForGrowth() : undefined }),
    ...(await tell(`Compacted the conversation (${count(before)} → ${count(after)} tokens).`)),
  ];
  return { done: true, changes };
}

async function compactInTurn(
  core: Core,
  run: Run,
  agent: Agent,
  threshold: number,
  cut: Cut,
): Promise<boolean> {
  const { turn, history, signal } = run;
  const slot = { turnId: turn.id, route: turn.route, slot: "compaction" };
  const notify = core.config().compaction.notify && !history.conversation.job;
  const { done, changes } = await compact(core, {
    history,
    agent,
    cut,
    threshold,
    slot,
    notify,
    signal,
  });
  await core.journal.commit(changes);
  return done;
}

const usualCut = ({ entries }: History, agent: Agent, threshold: number): Cut | undefined =>
  planCut(entries, threshold / 4 / scaleOf(entries, agent));

/** Before a turn that would pass the threshold. */
export async function compactIfLarge(core: Core, run: Run, agent: Agent): Promise<void> {
  const { entries, conversation } = run.history;
  const tokens = contextTokens(entries);
  const threshold = await thresholdFor(core, agent.model, tokens);
  if (tokens <= threshold || estimate(inReadingOrder(entries)) < (conversation.compactAfter ?? 0))
    return;
  const cut = usualCut(run.history, agent, threshold);
  if (cut) await compactInTurn(core, run, agent, threshold, cut);
}

/** When the provider has said that the prompt is too long. Says whether the context shrank. */
export async function compactNow(core: Core, run: Run, agent: Agent): Promise<boolean> {
  const threshold = await thresholdFor(core, agent.model);
  // The provider's word shows that the context is at least this large, whatever the estimate says.
  const room = Math.min(threshold, contextTokens(run.history.entries));
  const cut = usualCut(run.history, agent, room);
  return cut !== undefined && compactInTurn(core, run, agent, threshold, cut);
}

export const compaction: Feature = {
  commands: [
    {
      name: "compact",
      argument: "[focus]",
      description: "Summarise all but the last exchange",
      async run(core, act, argument) {
        const seat = await seatFor(core, act);
        const command = {
          conversationId: currentAt(seat).id,
          route: act.route,
          name: "compact",
          argument,
        };
        return { changes: [...seat.changes, enqueueCommand(core, command)] };
      },
      async runQueued(core, { id, route, argument }, history, signal) {
        const { state } = history.conversation;
        if (state === "saved" || state === "reported") {
          // It waited in a fork that has ended since.
          const conversationId = currentAt(await seatAt(core, route)).id;
          return {
            changes: [enqueueCommand(core, { conversationId, route, name: "compact", argument })],
          };
        }
        const cut = planCut(history.entries, 0);
        if (!cut) return { say: "There is nothing to compact yet." };
        const agent = assistantFor(core, history.conversation);
        const threshold = await thresholdFor(core, agent.model);
        const slot = { turnId: id, route, slot: "compaction" };
        const order = {
          history,
          agent,
          cut,
          threshold,
          slot,
          notify: true,
          signal,
          focus: argument,
        };
        return { changes: [...(await compact(core, order)).changes, history.settle()] };
      },
    },
  ],
};
