/** Under `dmPolicy: pairing`, gives a stranger a code with which the operator can let them in. */
import { pendingPairings } from "../../access/grants.ts";
import { policyAt } from "../../access/rules.ts";
import type { Feature } from "../../kernel/feature.ts";
import { insert } from "../../ports/changes.ts";
import type { Code } from "../../records/people.ts";
import { addressOf } from "../../records/route.ts";
import { randomCode } from "../../support/ids.ts";
import { HOUR } from "../../support/time.ts";

/** For each channel, so that strangers cannot bury a real request or make the bot send without end. */
const MOST_PENDING = 5;

export const pairing: Feature = {
  name: "pairing",
  async greetStranger(ctx, { asked }) {
    if (policyAt(ctx.config(), asked) !== "pairing") return undefined;
    const { identity = "", name } = asked.person;
    const at = ctx.now();
    const pending = (await pendingPairings(ctx.store, at)).filter(
      (code) => code.address.channel === asked.channel,
    );
    const earlier = pending.find((code) => code.identity === identity);
    if (!earlier && pending.length >= MOST_PENDING) {
      return {
        explanation: "Ignored. The sender is a stranger, and too many pairing codes are waiting.",
      };
    }
    const id = earlier?.id ?? randomCode(8);
    const address = addressOf(asked);
    const code: Code = { id, kind: "pair", identity, name, address, at, expiresAt: at + HOUR };
    return {
      explanation: "The sender is a stranger, and was given a pairing code.",
      changes: earlier ? [] : [insert("codes", code)],
      say:
        `This assistant is private. Your pairing code is ${id}, and it lasts an hour. ` +
        `Whoever runs the assistant can let you in with:\n\nforkline pair approve ${id}`,
    };
  },
};
