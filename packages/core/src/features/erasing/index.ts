/** Erasing: of a person, with `/erase` or by the operator, and of conversations, by wish or past `retention`. */
import { notice } from "../../delivery/compose.ts";
import { erasePerson } from "../../erasing/erase.ts";
import { findPerson } from "../../erasing/person.ts";
import type { Command } from "../../kernel/command.ts";
import { startEffect } from "../../kernel/effects.ts";
import type { EffectHandler, Feature, QuestionHandler } from "../../kernel/feature.ts";
import { askQuestion, closeQuestion } from "../../questions/questions.ts";
import { MINUTE } from "../../support/time.ts";
import { deleteConversation } from "./delete-conversation.ts";
import { expireEffect, retentionTimer, syncRetention } from "./retention.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    erase: Record<string, never>;
  }
}

const QUESTION =
  "Erase all that I keep of you? Your conversations, files, notes and reminders go, and your messages in groups are blanked for me. This cannot be undone.";

const eraseCommand: Command = {
  name: "erase",
  description: "Erase all that is kept of you",
  async run(ctx, { id, route }, argument) {
    if (argument) return { say: "That command takes no words: it erases all that I keep of you." };
    const question = { kind: "erase", data: {}, conversationId: "", turnId: id, route } as const;
    const wording = { text: QUESTION, wording: QUESTION, options: ["Erase", "Cancel"] };
    return { changes: await askQuestion(ctx, { ...question, ...wording, lifetime: 10 * MINUTE }) };
  },
};

const confirmation: QuestionHandler<"erase"> = {
  interrupts: true,
  async answer(ctx, question, option, { route }) {
    const { id, identity = id } = route.person;
    if (id !== question.route.person.id)
      return { say: "Only the person who asked can answer that." };
    if (option !== "Erase") {
      return { changes: await closeQuestion(ctx, question, option, "Nothing was erased.") };
    }
    const found = await findPerson(ctx, identity);
    const ids = [...new Set([id, ...(found?.ids ?? [])])];
    const person = { label: identity, identities: [identity], ...found, ids };
    const asked = { turnId: question.turnId, route: { ...question.route, replyToId: undefined } };
    return {
      changes: [
        ...(await closeQuestion(ctx, question, option, "Confirmed.")),
        ...startEffect(ctx, { kind: "erase", input: { person, asked } }),
      ],
    };
  },
};

const eraseEffect: EffectHandler<"erase"> = {
  async run(runtime, { person, asked }) {
    const tell = async (text: string): Promise<void> =>
      asked && runtime.commit(await notice(runtime, { ...asked, slot: "erased" }, text));
    try {
      const result = await erasePerson(runtime, person, asked?.turnId);
      runtime.log.info({ person: person.label, ...result }, "Erased a person");
      await tell("All that I kept of you is erased. The messages in this app are yours to delete.");
      return result;
    } catch (error) {
      if (!runtime.signal.aborted) await tell("Erasing did not finish. The log has the reason.");
      throw error;
    }
  },
};

export const erasing: Feature = {
  name: "erasing",
  commands: [eraseCommand],
  questions: { erase: confirmation },
  effects: { erase: eraseEffect, expire: expireEffect, deleteConversation },
  timers: { retention: retentionTimer },
  configure: syncRetention,
};
