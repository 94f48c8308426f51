import { type Finding, reasonOf, SetupError } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { path } from "./api.ts";
import { NEW_TOKEN } from "./config.ts";
import type { Login } from "./directory.ts";
import { DEVICE_NAME, publishedKeys } from "./encryption/published.ts";
import { NEEDS_RECOVERY_KEY, recoverSigningKeys } from "./encryption/recovery.ts";
import { asSetupError, CHECK_ADDRESS, ignoreRefusal } from "./errors.ts";

const warning = (message: string, fix: string): Finding => ({ status: "warning", message, fix });

/** The account's storage is out of reach here, so the device's name tells whose its keys are. */
async function checkEncryption({ api, settings }: Account, login: Login): Promise<Finding> {
  const { deviceId } = login;
  if (!deviceId)
    return warning("The token has no device, so it cannot read encrypted rooms.", NEW_TOKEN);
  const published = await publishedKeys(api, login);
  if (published.deviceKey) {
    const device = await api
      .get<{ display_name?: string }>(path`/devices/${deviceId}`)
      .catch(ignoreRefusal);
    if (device?.display_name !== DEVICE_NAME) {
      const message = `The token's device ${deviceId} seems to be another app's, so Forkline cannot read encrypted rooms.`;
      return warning(message, NEW_TOKEN);
    }
  }
  if (published.hasIdentity && !published.isCrossSigned) {
    if (!settings.recoveryKey) return warning(NEEDS_RECOVERY_KEY.problem, NEEDS_RECOVERY_KEY.fix);
    await recoverSigningKeys(api, login, settings.recoveryKey);
  }
  const state = published.isCrossSigned
    ? "is cross-signed"
    : "gets its keys and signature at the next start";
  return { status: "ok", message: `Encryption: the device ${deviceId} ${state}.` };
}

function checkTransport(homeserver: string): Finding[] {
  const { protocol, hostname } = new URL(homeserver);
  if (protocol === "https:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return [];
  return [warning("homeserver uses http, so the token travels in the clear.", "Use https.")];
}

export async function diagnose(account: Account): Promise<Finding[]> {
  const { api, directory, settings } = account;
  const findings = checkTransport(settings.homeserver);
  try {
    const login = await directory.login();
    const { joined_rooms } = await api.get<{ joined_rooms: string[] }>("/joined_rooms");
    const rooms = `${joined_rooms.length} room${joined_rooms.length === 1 ? "" : "s"}`;
    findings.unshift({
      status: "ok",
      message: `Logged in as ${login.userId}, who is in ${rooms}.`,
    });
    findings.push(await checkEncryption(account, login));
  } catch (error) {
    const cause = asSetupError(error);
    // Each of these messages is a cause, and then its fix.
    const [, message = reasonOf(cause), fix] = /^(.*?\.) (.*)$/.exec(reasonOf(cause)) ?? [];
    findings.push({
      status: "problem",
      message,
      fix: fix ?? (SetupError.is(cause) ? undefined : CHECK_ADDRESS),
    });
  }
  return findings;
}
