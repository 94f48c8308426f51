/** Asks a person before a tool runs. The question is a row, so the wait survives a restart. */
import { hasOwner, mayDecide } from "../access/identify.ts";
import type { Core } from "../core.ts";
import type { Feature, Run } from "../feature.ts";
import type { Json } from "../ports/model.ts";
import { type Change, update } from "../ports/store.ts";
import { ask, close, closeAll, openQuestions } from "../questions/questions.ts";
import { digest } from "../support/ids.ts";
import { MINUTE } from "../support/time.ts";
import { fenced } from "../support/words.ts";
import type { Site } from "./site.ts";

const LIFETIME = 10 * MINUTE;

const DENIALS: Record<string, string> = {
  Deny: "the person said no.",
  expired: "nobody answered within 10 minutes.",
  superseded: "the person sent a new message instead of answering.",
};

const VERDICTS: Record<string, string> = {
  Allow: "Allowed",
  Always: "Always allowed",
  Deny: "Denied",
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

async function whyNotAsk(core: Core, { turn, history }: Run): Promise<string | undefined> {
  const { conversationId, route } = turn;
  if (history.conversation.job) {
    return "this tool needs approval, and a background job has nobody to ask.";
  }
  const ownerMayComeBy = route.place.chatType !== "direct" && hasOwner(core.config());
  if (!ownerMayComeBy && !mayDecide(core.config(), route.person)) {
    return "this tool needs an owner's approval, and there is no owner in this chat.";
  }
  // The new message waits for this turn, so a further question would only hold it up.
  const [last] = await core.store.find(
    "questions",
    { conversationId, state: "closed", kind: "approval" },
    { newestFirst: true, limit: 1 },
  );
  return last?.turnId === turn.id && last.answer === "superseded" ? DENIALS.superseded : undefined;
}

function askAbout(core: Core, { run: { turn }, agent, call, key }: Site): Promise<Change[]> {
  const asker = agent.chain.length > 0 ? ` for \`${agent.chain.join(" → ")}\`` : "";
  // A character that reorders text could make the arguments look other than they are.
  const input = JSON.stringify(call.input, null, 2).replace(
    /\p{Bidi_Control}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const wording = `Run \`${call.name}\`${asker}?\n\n${fenced(core.redact(input, { knownOnly: true }), "json")}`;
  return ask(core, {
    id: key,
    kind: "approval",
    data: {},
    conversationId: turn.conversationId,
    turnId: turn.id,
    route: turn.route,
    text: { markdown: wording },
    wording,
    options: ["Allow", "Always", "Deny"],
    lifetime: LIFETIME,
  });
}

/** Nothing if the turn is stopped first. */
async function answerTo(core: Core, id: string, signal: AbortSignal): Promise<string | undefined> {
  const done = new AbortController();
  // Listening starts before the read, so an answer between the two is not missed.
  const written = core.journal
    .written("questions", id, AbortSignal.any([signal, done.signal]))
    .catch(() => {});
  try {
    const question = await core.store.get("questions", id);
    if (question?.state === "open") await core.activity.rest(written);
    core.signal.throwIfAborted();
    return (await core.store.get("questions", id))?.answer;
  } finally {
    done.abort();
  }
}

/** Gives the reason for a denial, or nothing if the call may run. */
export async function awaitApproval(core: Core, site: Site): Promise<string | undefined> {
  const { run, call, key } = site;
  const { turn, history } = run;
  const { always = [] } = history.conversation;
  const callDigest = digest(call.name, canonical(call.input));
  if (always.includes(callDigest)) return undefined;

  const wasAsked = await core.store.get("questions", key);
  const impossible = wasAsked ? undefined : await whyNotAsk(core, run);
  if (impossible) return impossible;
  const asking = wasAsked ? [] : await askAbout(core, site);
  // A turn that only waits cannot be what kills the process.
  turn.starts = 1;
  await core.journal.commit([...asking, update("turns", turn.id, { starts: 1 })]);

  const answer = await answerTo(core, key, run.signal);
  if (answer === "Always") {
    await core.journal.commit([history.set({ always: [...always, callDigest] })]);
  }
  if (answer === "Allow" || answer === "Always") return undefined;
  return DENIALS[answer ?? ""] ?? "the turn was stopped.";
}

export const approvals: Feature = {
  answers: {
    async approval(core, question, option, { route: { person } }) {
      const isAsker = person.id === question.route.person.id;
      if (!person.owner && !(isAsker && mayDecide(core.config(), person))) {
        const who = hasOwner(core.config()) ? "an owner" : "the person who asked";
        return { say: `Only ${who} can answer that.` };
      }
      return {
        changes: await close(core, question, option, `${VERDICTS[option]} by ${person.name}`),
      };
    },
  },
  async onMessage(core, { conversationId, route }) {
    const waiting = await openQuestions(core, conversationId, "approval");
    const theirs = waiting.filter((question) => question.route.person.id === route.person.id);
    return closeAll(core, theirs, "superseded", "Not run, since a new message came.");
  },
  async endOfTurn(core, { turn }) {
    const waiting = await openQuestions(core, turn.conversationId, "approval");
    return closeAll(core, waiting, "stopped", "Not run, since the turn was stopped.");
  },
};
