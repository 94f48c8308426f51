/** A model that is slow, fails, calls tools, and never gives the same answer twice. */
import { setTimeout as sleep } from "node:timers/promises";
import { blocksOf } from "../../packages/models/test/emulator/wire.ts";
import type {
  RecordedRequest,
  Responder,
  ScriptedReply,
} from "../../packages/models/test/emulator.ts";
import { Dice } from "./dice.ts";
import { partText, questionsIn } from "./wording.ts";

/** Fewer than the gateway's attempts, so that every question can be answered. */
const MOST_FAULTS = 2;

const FAULTS: Record<string, ScriptedReply> = {
  "model 429": { status: 429, retryAfter: 0 },
  "model 500": { status: 500 },
  "model 529": { status: 529 },
  "stream ended early": { cutBy: "end" },
  "stream reset": { cutBy: "reset" },
  "stream error": { cutBy: "error" },
};

function newestQuestions({ body }: RecordedRequest): ReturnType<typeof questionsIn> {
  for (const { role, content } of body.messages.toReversed()) {
    const found = blocksOf(content).flatMap(({ text = "" }) => questionsIn(text));
    if (role === "user" && found.length > 0) return found;
  }
  return [];
}

export function unreliableModel(seed: number, count: (fault: string) => void): Responder {
  const callsFor = new Map<number, number>();
  return (request) => {
    const questions = request.purpose === "turn" ? newestQuestions(request) : [];
    const newest = questions.at(-1);
    if (!newest) return undefined;
    const call = (callsFor.get(newest.number) ?? 0) + 1;
    callsFor.set(newest.number, call);
    const dice = new Dice(seed, "model", newest.number, call);
    if (call === 1 && dice.percent(10)) {
      return { calls: [{ name: "rename_conversation", input: { title: "Chaos" } }] };
    }

    const covers = questions.map(({ number }) => number);
    const of = dice.pick([1, 1, 1, 2, 3]);
    const deltas = Array.from({ length: of }, (_, index) => {
      const [label, rest] = partText(newest.app, { covers, call, part: index + 1, of });
      return [index > 0 ? `\n\n${label}` : label, rest];
    }).flat();
    const pause = 1 + dice.below(deltas.length);
    const hold = dice.percent(60) ? sleep(30 + dice.below(400)) : undefined;
    const reply = { deltas, hold, holdAfter: pause };
    if (call > MOST_FAULTS || !dice.percent(12)) return reply;
    const [name, fault] = dice.pick(Object.entries(FAULTS));
    count(name);
    return { ...reply, ...fault, cutAfter: pause };
  };
}
