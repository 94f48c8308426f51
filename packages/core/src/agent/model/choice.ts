/** Checks a model that a person names in a chat. */
import { settingsOf } from "../../access/assistants.ts";
import { mayDecide } from "../../access/identify.ts";
import type { DecisionContext } from "../../kernel/context.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import { resolveModel } from "../../ports/model.ts";
import type { PersonAt } from "../../records/route.ts";

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    lacksModel: { input: { id: string }; result: boolean };
  }
}

const MODEL_ID = /^[\w.:/@+~[\]-]{1,200}$/;

export const lacksModelEffect: EffectHandler<"lacksModel"> = {
  async run(runtime, { id: name }) {
    const { provider, id } = resolveModel(runtime, name);
    return (await provider.lacks?.(id)) ?? false;
  },
};

/** `default` stands for the config's model. */
export const isDefaultModel = (id: string): boolean => id.toLowerCase() === "default";

/** Returns the sentence that says why this person cannot have this model here, if there is one. */
export async function whyNotModel(
  ctx: DecisionContext,
  { place, person, assistant }: PersonAt,
  id: string,
  current?: string,
): Promise<string | undefined> {
  const standard = settingsOf(ctx.config(), assistant).model;
  if (place.chatType !== "direct" && !mayDecide(ctx.config(), person)) {
    return "Only an owner can change the model of a group.";
  }
  if (!MODEL_ID.test(id)) {
    return `That is no model id. One looks like ${standard}; "default" goes back to that.`;
  }
  const isUnknown = !isDefaultModel(id) && (await ctx.need({ kind: "lacksModel", input: { id } }));
  return isUnknown
    ? `There is no model named ${id}. This conversation still uses ${current ?? standard}.`
    : undefined;
}
