/** The server's refusals, in the host's terms. */
import { DeliveryError, SetupError } from "@forkline/sdk";
import type { Line } from "irc-framework";
import { portOf, type Settings } from "./config.ts";
import { lower } from "./names.ts";

export function closeReason(error: Error | false, settings: Settings): Error {
  if (!error) return new Error("The server closed the connection");
  const code = "code" in error ? String(error.code) : "";
  const where = `${settings.host}:${portOf(settings)}`;
  if (/CERT|SIGNATURE|SELF_SIGNED/.test(code)) {
    const fix = "For a private server, name its authority's file in NODE_EXTRA_CA_CERTS.";
    return new Error(`The certificate of ${where} is not trusted (${code}). ${fix}`);
  }
  if (/^ERR_SSL|^EPROTO$/.test(code)) {
    return new Error(`${where} does not speak TLS. Use its TLS port, or set tls: false.`);
  }
  return new Error(`The connection to ${where} failed (${code || error.message})`);
}

/** A refusal that trying again will not change. */
export function refusalToRegister({ command, params }: Line): SetupError | undefined {
  const text = params.at(-1) ?? "";
  if (command === "464" || (command === "ERROR" && /password/i.test(text))) {
    return new SetupError("The server refused the password. Check serverPassword.");
  }
  if (command === "432")
    return new SetupError(`The server refused the nick (${text}). Choose another.`);
  if (command === "465") return new SetupError(`The server has banned this host: ${text}`);
  return undefined;
}

export function saslFailure(reason: string): Error {
  // A network withdraws SASL while its services are down, so this is worth another try.
  if (reason === "capability_missing") {
    return new Error("The server offers no SASL. If it has no accounts, remove saslPassword.");
  }
  return new SetupError(
    reason === "unsupported_mechanism"
      ? "The server does not take SASL PLAIN. Remove saslPassword, or use another server."
      : "The server refused the SASL log-in. Check saslAccount and saslPassword.",
  );
}

/** The error among the replies that is about this nick or channel. */
export function errorAbout(target: string, replies: Line[]): Line | undefined {
  return replies.find(
    ({ command, params }) =>
      /^([459]\d\d|707|716)$/.test(command) && lower(params[1] ?? "") === lower(target),
  );
}

export function deliveryFailure(target: string, { command, params }: Line): DeliveryError {
  const message = `${target}: ${params.at(-1)} (${command})`;
  if (command === "439" || command === "707") {
    return new DeliveryError("rate-limited", message, { retryAfterMs: 30_000 });
  }
  const hasLeft = command === "401" && !/^[#&]/.test(target);
  return new DeliveryError(hasLeft ? "not-sent" : "forbidden", message);
}
