/** A model that is slow, fails, calls tools, and never gives the same answer twice. */
import { setTimeout as sleep } from "node:timers/promises";
import { blocksOf } from "../../packages/models/test/emulator/wire.ts";
import type {
  RecordedRequest,
  Responder,
  ScriptedReply,
} from "../../packages/models/test/emulator.ts";
import { Dice } from "./dice.ts";
import { toolCall } from "./episode.ts";
import { partText, questionsIn } from "./wording.ts";

/** Fewer than the gateway's attempts, so that every question can be answered. */
const MOST_FAULTS = 2;

/** A preview holds back what may become a tag, so an answer that shows this ending is final. */
const ENDING = "is done [[";

const FAULTS: Record<string, ScriptedReply> = {
  "model 429": { status: 429, retryAfter: 0 },
  "model 500": { status: 500 },
  "model 529": { status: 529 },
  "stream ended early": { cutBy: "end" },
  "stream reset": { cutBy: "reset" },
  "stream error": { cutBy: "error" },
};

/** The questions since the last answer. A question that joined a turn follows its tool results. */
function newestQuestions({ body }: RecordedRequest): ReturnType<typeof questionsIn> {
  const lastAnswer = body.messages.findLastIndex(
    ({ role, content }) =>
      role === "assistant" && blocksOf(content).every(({ type }) => type !== "tool_use"),
  );
  return body.messages
    .slice(lastAnswer + 1)
    .flatMap(({ content }) => blocksOf(content).flatMap(({ text = "" }) => questionsIn(text)));
}

/** A text of an episode's, and what the model does with it. */
export interface Prompt {
  text: string;
  /** Matches the whole of the model's answer. */
  answer: RegExp;
  /** All the text that the model was sent in its latest call for this prompt. */
  seen: string;
}

export class Prompts {
  readonly #all: { prompt: Prompt; steps: ScriptedReply[] }[] = [];

  add(steps: ScriptedReply[]): Prompt {
    const text = `prompt ${this.#all.length} here`;
    const prompt = { text, answer: new RegExp(`^Reply to ${text} is done \\[\\[$`), seen: "" };
    this.#all.push({ prompt, steps });
    return prompt;
  }

  /** The step is read off the request, so a call that is made again gets the same step. */
  replyTo(request: RecordedRequest): { key: string; reply: ScriptedReply } | undefined {
    const { messages } = request.body;
    for (const [index, { role, content }] of [...messages.entries()].reverse()) {
      const said = role === "user" ? blocksOf(content).map(({ text = "" }) => text) : [];
      const number = [...said.join().matchAll(/prompt (\d+) here/g)].at(-1)?.[1];
      const { prompt, steps = [] } = this.#all[Number(number)] ?? {};
      if (!prompt) continue;
      prompt.seen = request.text;
      const done = messages.slice(index).filter((later) => later.role === "assistant").length;
      // A prompt that was moved to a new conversation has had its steps in the old one.
      const step = messages.length > 1 ? steps[done] : undefined;
      const deltas = step?.calls ? undefined : [`Reply to ${prompt.text} `, ENDING];
      return { key: prompt.text, reply: { deltas, ...step } };
    }
    return undefined;
  }
}

function answerTo(request: RecordedRequest, call: number, dice: Dice): ScriptedReply {
  if (call === 1 && dice.percent(10)) return toolCall("rename_conversation", { title: "Chaos" });
  const questions = newestQuestions(request);
  const covers = questions.map(({ number }) => number);
  const app = questions.at(-1)?.app ?? "telegram";
  const of = dice.pick([1, 1, 1, 2, 3]);
  const deltas = Array.from({ length: of }, (_, index) => {
    const [label, rest] = partText(app, { covers, call, part: index + 1, of });
    return [index > 0 ? `\n\n${label}` : label, rest];
  });
  return { deltas: deltas.flat() };
}

export function unreliableModel(
  seed: number,
  prompts: Prompts,
  count: (fault: string) => void,
): Responder {
  const callsFor = new Map<string | number, number>();
  return (request) => {
    if (request.purpose !== "turn") return undefined;
    const scripted = prompts.replyTo(request);
    const key = scripted?.key ?? newestQuestions(request).at(-1)?.number;
    if (key === undefined) return undefined;
    const call = (callsFor.get(key) ?? 0) + 1;
    callsFor.set(key, call);
    const dice = new Dice(seed, "model", key, call);
    const whole = scripted?.reply ?? answerTo(request, call, dice);
    if (!whole.deltas) return whole;

    const pause = 1 + dice.below(whole.deltas.length);
    const hold = dice.percent(60) ? sleep(30 + dice.below(400)) : undefined;
    const reply = { hold, holdAfter: pause, ...whole };
    if (call > MOST_FAULTS || !dice.percent(12)) return reply;
    const [name, fault] = dice.pick(Object.entries(FAULTS));
    count(name);
    return { ...reply, ...fault, cutAfter: pause };
  };
}
