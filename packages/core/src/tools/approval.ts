/** Asks a person before a tool runs. The question is a row, so the wait survives a restart. */
import { hasOwner, mayDecide } from "../access/identify.ts";
import type { Core } from "../core.ts";
import type { Feature, Run } from "../feature.ts";
import type { Json, ToolCall } from "../ports/model.ts";
import { update } from "../ports/store.ts";
import { ask, close, closeAll, openQuestions } from "../questions/questions.ts";
import type { Question } from "../records/work.ts";
import { digest } from "../support/ids.ts";
import { MINUTE } from "../support/time.ts";
import { fenced } from "../support/words.ts";

const DENIALS: Record<string, string> = {
  Deny: "the person said no.",
  expired: "nobody answered within 10 minutes.",
  superseded: "the person sent a new message instead of answering.",
  stopped: "the turn was stopped.",
};

/** The order of keys must not make two equal calls look different. */
function canonical(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object" || value === null) return value;
  return {
    entries: Object.keys(value)
      .sort()
      .map((key) => [key, canonical(value[key])]),
  };
}

function nobodyCanAnswer(core: Core, { turn, history }: Run): string | undefined {
  const { person, place } = turn.route;
  if (history.conversation.job)
    return "this tool needs approval, and a background job has nobody to ask.";
  const ownerMayComeBy = place.chatType !== "direct" && hasOwner(core.config());
  return ownerMayComeBy || mayDecide(core.config(), person)
    ? undefined
    : "this tool needs an owner's approval, and there is no owner in this chat.";
}

async function answerTo(
  core: Core,
  id: string,
  signal: AbortSignal,
): Promise<Question | undefined> {
  const done = new AbortController();
  try {
    // Listening starts before the read, so an answer between the two is not missed.
    const written = core.journal
      .written("questions", id, AbortSignal.any([signal, done.signal]))
      .catch(() => {});
    const question = await core.store.get("questions", id);
    if (question?.state !== "open") return question;
    await core.activity.rest(written);
    return await core.store.get("questions", id);
  } finally {
    done.abort();
  }
}

/** Gives the reason for a denial, or nothing if the call may run. */
export async function awaitApproval(
  core: Core,
  run: Run,
  call: ToolCall,
  id: string,
): Promise<string | undefined> {
  const { turn, history, signal } = run;
  const { always = [] } = history.conversation;
  const callDigest = digest(call.name, canonical(call.input));
  if (always.includes(callDigest)) return undefined;
  const impossible = nobodyCanAnswer(core, run);
  if (impossible) return impossible;

  const asking = (await core.store.get("questions", id))
    ? []
    : await ask(core, {
        id,
        kind: "approval",
        data: {},
        conversationId: turn.conversationId,
        turnId: turn.id,
        route: turn.route,
        text: {
          markdown: `Run \`${call.name}\`?\n\n${fenced(core.redact(JSON.stringify(call.input, null, 2)), "json")}`,
        },
        options: ["Allow", "Always", "Deny"],
        lifetime: 10 * MINUTE,
      });
  // A turn that only waits cannot be what kills the process.
  turn.starts = 1;
  await core.journal.commit([...asking, update("turns", turn.id, { starts: 1 })]);

  const question = await answerTo(core, id, signal);
  core.signal.throwIfAborted();
  if (question?.state === "open") await core.journal.commit(await close(core, question, "stopped"));
  const answer = question?.answer ?? "stopped";
  if (answer === "Always")
    await core.journal.commit([history.set({ always: [...always, callDigest] })]);
  return DENIALS[answer];
}

export const approvals: Feature = {
  answers: {
    async approval(core, question, option, { route: { person } }) {
      const isAsker = person.id === question.route.person.id;
      if (!person.owner && !(isAsker && mayDecide(core.config(), person))) {
        return {
          say: `Only ${hasOwner(core.config()) ? "an owner" : "the person who asked"} can answer that.`,
        };
      }
      return { changes: await close(core, question, option) };
    },
  },
  async onMessage(core, { conversationId, route }) {
    const waiting = await openQuestions(core, conversationId, "approval");
    return closeAll(
      core,
      waiting.filter((question) => question.route.person.id === route.person.id),
      "superseded",
    );
  },
};
