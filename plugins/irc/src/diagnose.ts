import { type Finding, reasonOf } from "@forkline/sdk";
import type { Settings } from "./config.ts";
import { Connection } from "./connection.ts";
import { joinAll } from "./join.ts";

const UNENCRYPTED: Finding = {
  status: "warning",
  message: "TLS is off, so messages and passwords travel in the clear.",
  fix: "Remove tls: false, unless the server is on this machine.",
};

const NO_ACCOUNTS: Finding = {
  status: "warning",
  message: "The server does not say which account a message is from.",
  fix: "Allow people by user@host. An account:name identity matches nobody here.",
};

/** Connects, joins and quits. Uses a spare nick if a running gateway holds the configured one. */
export async function diagnose(settings: Settings): Promise<Finding[]> {
  const connection = new Connection(settings);
  try {
    await connection.register();
    const { user, network } = connection.client;
    const how = settings.saslPassword ? ", logged in by SASL" : "";
    return [
      { status: "ok", message: `Connected to ${settings.host} as ${user.nick}${how}.` },
      ...(settings.tls ? [] : [UNENCRYPTED]),
      ...(network.cap.isEnabled("account-tag") ? [] : [NO_ACCOUNTS]),
      ...(await joinAll(connection, settings.join)),
    ];
  } catch (error) {
    const message = reasonOf(error);
    return [{ status: "problem", message, fix: "Check host, port, tls and the passwords." }];
  } finally {
    await connection.quit();
  }
}
