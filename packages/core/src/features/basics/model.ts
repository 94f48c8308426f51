/** `/model`, and the look-up of what a provider knows about a model. */
import { mayDecide } from "../../access/identify.ts";
import { compactionThreshold } from "../../agent/compaction/measure.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { Command, EffectHandler } from "../../kernel/feature.ts";
import { update } from "../../ports/changes.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";

interface ModelFacts {
  /** The model's id, or the name of the stand-in that answers for it. */
  name: string;
  compactsAt: number;
}

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    describeModel: { input: { id: string }; result: ModelFacts };
    lacksModel: { input: { id: string }; result: boolean };
  }
}

const MODEL_ID = /^[\w.:/@[\]-]{1,200}$/;

export const describeModel: EffectHandler<"describeModel"> = {
  run: async (runtime, { id }) => ({
    name: runtime.model.standIn ?? id,
    compactsAt: await compactionThreshold(runtime, id),
  }),
};

export const lacksModel: EffectHandler<"lacksModel"> = {
  run: async ({ model }, { id }) => (await model.lacks?.(id)) ?? false,
};

export const modelFacts = (ctx: DecisionContext, id = ctx.config().model.id): Promise<ModelFacts> =>
  ctx.need({ kind: "describeModel", input: { id } });

export const modelCommand: Command = {
  name: "model",
  argument: "[id]",
  description: "Show or set this conversation's model",
  async run(ctx, action, id) {
    const { place, person } = action.asked;
    const binding = await bindingFor(ctx, action);
    const conversation = currentConversation(binding);
    const standard = ctx.config().model.id;
    if (!id) return { say: `Model: ${(await modelFacts(ctx, conversation.model)).name}.` };
    if (place.chatType !== "direct" && !mayDecide(ctx.config(), person)) {
      return { say: "Only an owner can change the model of a group." };
    }
    if (!MODEL_ID.test(id)) {
      return {
        say: `That is no model id. One looks like ${standard}; "default" goes back to that.`,
      };
    }
    const model = id.toLowerCase() === "default" ? undefined : id;
    if (model && (await ctx.need({ kind: "lacksModel", input: { id: model } }))) {
      const current = conversation.model ?? standard;
      return { say: `There is no model named ${model}. This conversation still uses ${current}.` };
    }
    return {
      changes: [...binding.changes, update("conversations", conversation.id, { model })],
      say: `This conversation now uses ${model ?? standard}.`,
    };
  },
};
