/** `/link` joins a person's accounts in two apps, so that they share one conversation. */
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Act, Feature, Outcome } from "../feature.ts";
import { expect, insert, put, remove } from "../ports/store.ts";
import { ask, close } from "../questions/questions.ts";
import { addressOf } from "../records/route.ts";
import { randomCode } from "../support/ids.ts";
import { MINUTE } from "../support/time.ts";
import { routeFor } from "../threading/route.ts";
import { configuredPerson, identify, splitIdentity } from "./identify.ts";

const LIFETIME = 10 * MINUTE;

function issueCode(core: Core, { route }: Act): Outcome {
  const { identity, name, named } = route.person;
  if (!identity || !named) return { say: "Only people who are allowed by name can link accounts." };
  const at = core.clock.now();
  const id = randomCode(8);
  const address = addressOf(route);
  return {
    changes: [
      insert("codes", { id, kind: "link", identity, name, address, at, expiresAt: at + LIFETIME }),
    ],
    say: `Within ten minutes, send me this in the other app:\n\n!link ${id}`,
  };
}

/** A stranger may send this too: it only puts a question into the chat that the code came from. */
export async function redeemLinkCode(core: Core, act: Act, typed: string): Promise<Outcome> {
  const { identity = "", name } = act.route.person;
  const code = await core.store.get("codes", typed.toUpperCase());
  const first =
    code?.kind === "link" &&
    code.expiresAt > core.clock.now() &&
    (await identify(core, code.address, { id: splitIdentity(code.identity)[1], name: code.name }));
  if (!first)
    return {
      say: "That code is wrong, used or too old. Send !link in the first app for a new one.",
    };
  if (first.id === act.route.person.id) return { say: "This account is already yours." };
  if (configuredPerson(core.config(), identity)) {
    return { say: "The config gives this account to someone else. Change it under people." };
  }
  const question = await ask(core, {
    kind: "link",
    data: { identity, route: act.route },
    conversationId: "",
    turnId: `${act.id}:confirm`,
    route: await routeFor(core, code.address, first),
    text: `Is ${name} (${identity}) you? That account would see your conversations and act as you.`,
    options: ["Allow", "Deny"],
    lifetime: LIFETIME,
  });
  return {
    changes: [expect("codes", code.id, { id: code.id }), remove("codes", code.id), ...question],
    say: "Now confirm it in the app that gave you the code.",
  };
}

export const linking: Feature = {
  commands: [
    {
      name: "link",
      argument: "[code]",
      description: "Join your accounts in two apps",
      async run(core, act, code) {
        if (act.asked.place.chatType !== "direct") return { say: "Send me that in a direct chat." };
        return code ? redeemLinkCode(core, act, code) : issueCode(core, act);
      },
    },
  ],
  answers: {
    async link(core, question, option, act) {
      const { identity, route } = question.data;
      const allowed = option === "Allow";
      const sameAs = question.route.person.identity;
      const grant = { id: identity, name: route.person.name, at: core.clock.now(), sameAs };
      const say = allowed ? "Linked. Both apps now share one conversation." : "Not linked.";
      return {
        say,
        changes: [
          ...(await close(core, question, option)),
          ...(allowed ? [put("grants", grant)] : []),
          ...(await notice(core, { turnId: `${act.id}:other`, route }, say)),
        ],
      };
    },
  },
};
