/** Follows a text answer with a voice message, under `voiceReplies: mirror` or `always`. */

import { ruleAt } from "../../access/rules.ts";
import { newFile } from "../../agent/tools/attached-files.ts";
import { capabilitiesAt } from "../../channels/accounts.ts";
import { compose } from "../../delivery/compose.ts";
import { filePieces, toPartFile, whyUnsendable } from "../../delivery/file-parts.ts";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { Feature } from "../../kernel/feature.ts";
import type { TurnContext } from "../../kernel/turn.ts";
import { expectRow, update } from "../../ports/changes.ts";
import type { Recording } from "../../ports/media.ts";
import type { Entry } from "../../records/entries.ts";
import type { Part } from "../../records/messages.ts";
import { spokenTexts } from "./spoken-text.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    speakAnswer: { input: { entryId: string }; result: null };
  }
}

/** Three messages of 4,096 characters last about a quarter of an hour. */
const MOST_MESSAGES = 3;

function wantsVoice(ctx: Context, { turn, showsAnswers }: TurnContext, entries: Entry[]): boolean {
  if (!showsAnswers || !capabilitiesAt(ctx, turn.route).sendFile) return false;
  const rule = ruleAt(ctx.config(), turn.route, "voiceReplies");
  const inputs = entries.flatMap((entry) => (entry.kind === "user" && entry.inputs) || []);
  const wasSpoken = [...turn.inputs, ...inputs].some(({ spoken }) => spoken);
  return rule === "always" || (rule === "mirror" && wasSpoken);
}

/** Apps show only Opus in Ogg as a voice message. Its first packet starts with this word. */
const isOpusInOgg = ({ mediaType, bytes }: Recording): boolean =>
  mediaType === "audio/ogg" && Buffer.from(bytes.subarray(0, 64)).includes("OpusHead");

/** A part that shows the answer, unless the answer has been withdrawn. */
async function partShowing({ store }: Context, answer: Entry): Promise<Part | undefined> {
  const parts = await store.find("parts", { turnId: answer.turnId });
  return parts.find((part) => part.source.entryId === answer.id && !part.removed && !part.file);
}

async function sendSpoken(
  runtime: ModelRuntime,
  answer: Entry,
  slot: string,
  recording: Recording,
): Promise<void> {
  const text = await partShowing(runtime, answer);
  if (!text) return;
  const { turnId, route, source, payload } = text;
  const { mediaType, extension, bytes } = recording;
  const { file, changes } = newFile({ name: `answer.${extension}`, mediaType }, bytes);
  const problem = whyUnsendable(runtime, route, file);
  if (problem) throw new Error(problem);
  const partFile = toPartFile(file, isOpusInOgg(recording) ? "voice" : "document");
  const pieces = filePieces(runtime, route, partFile);
  const parts = await compose(runtime, { turnId, route, slot, source }, { pieces, payload });
  const { recordings = [] } = (await runtime.store.get("entries", answer.id)) ?? {};
  await runtime.commit([
    // The answer may have been erased while it was spoken.
    expectRow("entries", answer.id, { text: answer.text }),
    update("entries", answer.id, { recordings: [...recordings, file] }),
    ...changes,
    ...parts,
  ]);
}

/** A failure is logged as any effect's is, and leaves the text answer as it stands. */
async function speakAnswer(runtime: ModelRuntime, { entryId }: { entryId: string }): Promise<null> {
  const { speech, store, signal } = runtime;
  const { speak } = speech;
  if (!speak) throw new Error("voiceReplies needs the config key speech.speak");
  const answer = await store.get("entries", entryId);
  if (!answer || !(await partShowing(runtime, answer))) return null;
  for (const [index, text] of spokenTexts(answer.text).slice(0, MOST_MESSAGES).entries()) {
    const slot = `voice ${index}`;
    // The effect runs again after a restart, and must not speak the same text twice.
    const isSpoken = (await store.count("parts", { turnId: answer.turnId, slot })) > 0;
    if (!isSpoken) await sendSpoken(runtime, answer, slot, await speak(text, signal));
  }
  return null;
}

export const voiceReplies: Feature = {
  name: "voice-replies",
  effects: { speakAnswer: { run: speakAnswer } },
  /** Speaking is an effect, so that neither the text nor the next turn waits for it. */
  async endOfTurn(ctx, context, { problem }) {
    const entries = context.history.entries.filter(({ turnId }) => turnId === context.turn.id);
    const answer = entries.findLast(({ kind, text }) => kind === "assistant" && text.trim());
    if (problem || !answer || !wantsVoice(ctx, context, entries)) return [];
    return startEffect(ctx, { kind: "speakAnswer", input: { entryId: answer.id } });
  },
};
