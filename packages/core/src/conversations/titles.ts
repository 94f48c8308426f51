/** Names for conversations: from the person, from the model's tool, or from the first exchange. */
import { tryChannel } from "../accounts/call.ts";
import type { Core } from "../core.ts";
import { type BuiltInTool, type Feature, toolError } from "../feature.ts";
import { Conflict, expect, update } from "../ports/store.ts";
import type { Conversation } from "../records/history.ts";
import { currentAt, seatFor } from "../routing/seat.ts";
import { oneLine, shorten } from "../support/words.ts";
import { callModel } from "../turns/model-call.ts";

const MOST_WORDS = 5;
const SYSTEM = `Name this conversation in at most ${MOST_WORDS} words, in its own language. Answer with the name alone.`;
/** A branch, topic or fork may be git's or a subject's, so those words are left to the model. */
const RENAME_IN_WORDS =
  /^(?:please,? )?(?:(?:call|name|title) this|rename (?:this|the)) (?:thread|conversation|chat)(?: to| as|:)? (.+?)(?:,? please)?[.!]?$/i;
/** What can follow those words without being a name. It is left to the model. */
const NO_NAME = /^(?:to|as|please|again|for me|(?:some|any)thing\b.*)$|\?$/i;
/** How to name it, as in "in French". With a capital, as in "In Progress", it is a name. */
const MANNER = /^(?:in|of|for|with|after|by|like|based|using) /;

const cleanTitle = (text: string): string =>
  oneLine(text.trim().replace(/^["“”'‘’*#\s]+|["“”'‘’*.]+$/g, ""));

/** The name in "Call this thread X" and the like. */
export function renameInWords(text: string): string | undefined {
  const name = text.length < 200 ? RENAME_IN_WORDS.exec(text.trim())?.[1] : undefined;
  const title = name && !NO_NAME.test(name) && !MANNER.test(name) ? cleanTitle(name) : undefined;
  return title && title.split(" ").length <= MOST_WORDS ? title : undefined;
}

/** "Trip (Branch)", then "Trip (Branch 2)". A suffix is replaced, never stacked. */
export function branchTitle(name: string, taken: string[]): string {
  const base = oneLine(oneLine(name, 200).replace(/( \(Branch( \d+)?\))+$/i, ""));
  const used = new Set(taken.map((title) => title.toLowerCase()));
  for (let number = 1; ; number++) {
    const title = `${base} (Branch${number === 1 ? "" : ` ${number}`})`;
    if (!used.has(title.toLowerCase())) return title;
  }
}

function renameThread(core: Core, { thread }: Conversation, title: string): void {
  if (!thread) return;
  void core.activity.track(
    tryChannel(core, thread, (api) => api.renameThread?.(thread.place, title)),
  );
}

const renameTool: BuiltInTool<{ title: string }> = {
  name: "rename_conversation",
  description: "Rename this conversation, when the person asks for that.",
  inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] },
  async run(core, input, { history }) {
    const title = oneLine(input.title);
    if (!title) return toolError("The title is empty.");
    renameThread(core, history.conversation, title);
    return { text: `Renamed to "${title}".`, changes: [history.set({ title })] };
  },
};

export const titles: Feature = {
  tools: [renameTool],
  commands: [
    {
      name: "rename",
      argument: "<name>",
      description: "Rename this conversation",
      async run(core, act, name) {
        const title = oneLine(name);
        if (!title) return { say: "Give the new name too, as in: /rename Trip to Rome" };
        const seat = await seatFor(core, act);
        const conversation = currentAt(seat);
        renameThread(core, conversation, title);
        const changes = [...seat.changes, update("conversations", conversation.id, { title })];
        return { changes, say: `Renamed to “${title}”.` };
      },
    },
  ],
  async afterTurn(core, conversation, turn, ending) {
    const { id, title: existing, titleTried } = conversation;
    if (existing || titleTried || !ending.text || turn.inputs.length === 0) return;
    await core.journal.commit([update("conversations", id, { titleTried: true })], {
      repeatable: true,
    });
    await core.delivered(turn.route);
    const asked = turn.inputs.map((input) => input.text).join("\n");
    const text = `${shorten(asked, 1000)}\n\n${shorten(ending.text, 1000)}`;
    const { reply, charge } = await callModel(core, turn.route.person, core.signal, {
      purpose: "title",
      model: core.config().model.small,
      maxTokens: 1000,
      system: SYSTEM,
      tools: [],
      messages: [{ role: "user", content: [{ type: "text", text }] }],
    });
    await core.journal.commit([charge], { repeatable: true });
    const title = cleanTitle(reply.text).split(" ").slice(0, MOST_WORDS).join(" ");
    if (!title || reply.stop !== "end") return;
    try {
      await core.journal.commit(
        [expect("conversations", id, { title: undefined }), update("conversations", id, { title })],
        { repeatable: true },
      );
      renameThread(core, conversation, title);
    } catch (error) {
      // A conflict means that the person has named it meanwhile, and their choice stands.
      if (!(error instanceof Conflict)) throw error;
    }
  },
};
