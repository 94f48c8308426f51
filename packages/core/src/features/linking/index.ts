/** `/link` joins a person's accounts in two apps, so that they share one conversation. */
import { configuredName, identify, splitIdentity } from "../../access/identify.ts";
import { routeFor } from "../../channels/places.ts";
import { notice } from "../../delivery/compose.ts";
import type { Command, Outcome, UserAction } from "../../kernel/command.ts";
import type { Context } from "../../kernel/context.ts";
import type { Feature, QuestionHandler } from "../../kernel/feature.ts";
import { insert, put, take } from "../../ports/changes.ts";
import { askQuestion, closeQuestion } from "../../questions/questions.ts";
import { addressOf, type Route } from "../../records/route.ts";
import { randomCode } from "../../support/ids.ts";
import { MINUTE } from "../../support/time.ts";

declare module "../../records/waiting.ts" {
  interface QuestionKinds {
    /** The identity that gave the code, and the route to its chat. */
    link: { identity: string; route: Route };
  }
}

const LIFETIME = 10 * MINUTE;

function issueCode(ctx: Context, { route }: UserAction): Outcome {
  const { identity, name, named } = route.person;
  if (!identity || !named) return { say: "Only people who are allowed by name can link accounts." };
  const at = ctx.now();
  const id = randomCode(8);
  const address = addressOf(route);
  return {
    changes: [
      insert("codes", { id, kind: "link", identity, name, address, at, expiresAt: at + LIFETIME }),
    ],
    say: `Within ten minutes, send me this in the other app:\n\n!link ${id}`,
  };
}

/** A stranger may do this too: it only puts a question into the chat that the code came from. */
async function redeemCode(ctx: Context, action: UserAction, typed: string): Promise<Outcome> {
  const { id: personId, identity = "", name } = action.route.person;
  const code = await ctx.store.get("codes", typed.toUpperCase());
  const issuer =
    code?.kind === "link" &&
    code.expiresAt > ctx.now() &&
    (await identify(ctx, code.address, { id: splitIdentity(code.identity)[1], name: code.name }));
  if (!issuer) {
    return {
      say: "That code is wrong, used or too old. Send !link in the first app for a new one.",
    };
  }
  if (issuer.id === personId) return { say: "This account is already yours." };
  if (configuredName(ctx.config(), identity) !== undefined) {
    return { say: "The config gives this account to someone else. Change it under people." };
  }
  const question = await askQuestion(ctx, {
    kind: "link",
    data: { identity, route: action.route },
    conversationId: "",
    turnId: `${action.id}:confirm`,
    route: await routeFor(ctx, { ...code.address, person: issuer }),
    text: `Is ${name} (${identity}) you? That account would see your conversations and act as you.`,
    options: ["Allow", "Deny"],
    lifetime: LIFETIME,
  });
  return {
    changes: [...take("codes", code.id), ...question],
    say: "Now confirm it in the app that gave you the code.",
  };
}

const linkCommand: Command = {
  name: "link",
  argument: "[code]",
  description: "Join your accounts in two apps",
  async run(ctx, action, code) {
    if (action.asked.place.chatType !== "direct") return { say: "Send me that in a direct chat." };
    return code ? redeemCode(ctx, action, code) : issueCode(ctx, action);
  },
  runForStranger: redeemCode,
};

const confirmation: QuestionHandler<"link"> = {
  async answer(ctx, question, option, action) {
    const { identity, route } = question.data;
    const isAllowed = option === "Allow";
    const sameAs = question.route.person.identity;
    const grant = { id: identity, name: route.person.name, at: ctx.now(), sameAs };
    const say = isAllowed ? "Linked. Both apps now share one conversation." : "Not linked.";
    return {
      say,
      changes: [
        ...(await closeQuestion(ctx, question, option)),
        ...(isAllowed ? [put("grants", grant)] : []),
        ...(await notice(ctx, { turnId: `${action.id}:other`, route }, say)),
      ],
    };
  },
};

export const linking: Feature = {
  name: "linking",
  commands: [linkCommand],
  questions: { link: confirmation },
};
