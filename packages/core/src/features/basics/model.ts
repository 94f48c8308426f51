/** `/model`, and the look-up of what a provider knows about a model. */

import { settingsOf } from "../../access/assistants.ts";
import { compactionThreshold } from "../../agent/compaction/measure.ts";
import { isDefaultModel, whyNotModel } from "../../agent/model/choice.ts";
import type { Command } from "../../kernel/command.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { update } from "../../ports/changes.ts";
import { resolveModel } from "../../ports/model.ts";
import type { Conversation } from "../../records/conversations.ts";
import { assistantOfKey } from "../../records/route.ts";
import { bindingFor, currentConversation } from "../../routing/binding.ts";

interface ModelFacts {
  /** The model's id, or the name of the stand-in that answers for it. */
  name: string;
  compactsAt: number;
  /** The keys of the named providers. */
  providers?: string[];
}

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    describeModel: { input: { id: string }; result: ModelFacts };
  }
}

export const describeModel: EffectHandler<"describeModel"> = {
  run: async (runtime, { id }) => ({
    name: resolveModel(runtime, id).provider.standIn ?? id,
    providers: [...(runtime.providers?.keys() ?? [])],
    compactsAt: await compactionThreshold(runtime, id),
  }),
};

export function modelFacts(ctx: DecisionContext, conversation: Conversation): Promise<ModelFacts> {
  const id =
    conversation.model ?? settingsOf(ctx.config(), assistantOfKey(conversation.scope)).model;
  return ctx.need({ kind: "describeModel", input: { id } });
}

async function describeChoice(ctx: DecisionContext, conversation: Conversation): Promise<string> {
  const { name, providers = [] } = await modelFacts(ctx, conversation);
  const fallbacks = ctx.config().model.fallback?.filter((model) => model !== name) ?? [];
  return [
    `Model: ${name}.`,
    fallbacks.length > 0 && `Fallback: ${fallbacks.join(", then ")}.`,
    providers.length > 0 &&
      `Providers: ${providers.join(", ")}. Name one of their models as ${providers[0]}/<id>.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const modelCommand: Command = {
  name: "model",
  argument: "[id]",
  description: "Show or set this conversation's model",
  async run(ctx, action, id) {
    const binding = await bindingFor(ctx, action);
    const conversation = currentConversation(binding);
    const standard = settingsOf(ctx.config(), action.asked.assistant).model;
    if (!id) return { say: await describeChoice(ctx, conversation) };
    const refusal = await whyNotModel(ctx, action.asked, id, conversation.model);
    if (refusal) return { say: refusal };
    const model = isDefaultModel(id) ? undefined : id;
    return {
      changes: [...binding.changes, update("conversations", conversation.id, { model })],
      say: `This conversation now uses ${model ?? standard}.`,
    };
  },
};
