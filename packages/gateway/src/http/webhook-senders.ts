/** How each kind of sender proves itself, and names a delivery and its event. */
import { createHmac } from "node:crypto";
import { reasonOf } from "@forkline/sdk";
import type { WebhookConfig } from "../config/types.ts";
import { bearerOf, isSecret } from "./secret.ts";

/** With names in lower case. */
export type HeaderValues = Record<string, string>;

export interface WebhookSender {
  /** Returns why the request is refused, for the log. */
  refuse(secret: string, headers: HeaderValues, body: Buffer): Promise<string | undefined>;
  /** True if `refuse` reads the body. Otherwise it is asked before the body is. */
  signsBody?: true;
  /** The headers that are the same in each repeat of a delivery. The first that is there counts. */
  idHeaders: string[];
  eventHeader?: string;
}

const unless = (header: string, given: string | undefined, wanted: string): string | undefined => {
  if (isSecret(given, wanted)) return undefined;
  return given ? `${header} does not fit the secret` : `The request has no ${header}`;
};

export const SENDERS: Record<NonNullable<WebhookConfig["verify"]>, WebhookSender> = {
  bearer: {
    refuse: async (secret, headers) =>
      unless("Bearer token", bearerOf(headers.authorization), secret),
    idHeaders: ["idempotency-key"],
  },
  github: {
    async refuse(secret, headers, body) {
      const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
      return unless("X-Hub-Signature-256", headers["x-hub-signature-256"], signature);
    },
    signsBody: true,
    idHeaders: ["x-github-delivery", "idempotency-key"],
    eventHeader: "x-github-event",
  },
  gitlab: {
    refuse: async (secret, headers) => unless("X-Gitlab-Token", headers["x-gitlab-token"], secret),
    // Older versions send only the event's id, which the events that it sets off share.
    idHeaders: ["idempotency-key", "x-gitlab-event-uuid"],
    eventHeader: "x-gitlab-event",
  },
  standard: {
    async refuse(secret, headers, body) {
      const { Webhook } = await import("standardwebhooks");
      try {
        new Webhook(secret).verify(body, headers, { jsonParse: false });
        return undefined;
      } catch (error) {
        return reasonOf(error);
      }
    },
    signsBody: true,
    idHeaders: ["webhook-id"],
  },
};
