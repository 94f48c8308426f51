import type { Finding } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import { BOT_SCOPES, OPTIONAL_SCOPES } from "./config.ts";
import { TOKEN_FIXES } from "./error-codes.ts";
import { codeOf, isBadToken, toDeliveryError } from "./errors.ts";

/** Checks both tokens and the scopes. A socket's address is asked for, but no socket is opened. */
export async function diagnose(bot: WebClient, app: WebClient): Promise<Finding[]> {
  const findings = await Promise.all([
    checkBot(bot).catch((error) => toFinding(error, "botToken")),
    checkApp(app).catch((error) => toFinding(error, "appToken")),
  ]);
  return findings.flat();
}

async function checkBot(bot: WebClient): Promise<Finding[]> {
  const { bot_id: botId, user, team, response_metadata: metadata } = await bot.auth.test();
  if (!botId) {
    const message = "botToken is not a bot's token.";
    return [{ status: "problem", message, fix: TOKEN_FIXES.botToken }];
  }
  const works: Finding = { status: "ok", message: `botToken belongs to @${user} in ${team}.` };
  return [works, ...checkScopes(metadata?.scopes)];
}

function checkScopes(granted: string[] | undefined): Finding[] {
  if (!granted) {
    const fix = "Compare OAuth & Permissions with config/slack-manifest.yaml.";
    return [{ status: "warning", message: "Slack did not list the bot's scopes.", fix }];
  }
  const missing = Object.entries(BOT_SCOPES).filter(([scope]) => !granted.includes(scope));
  if (missing.length === 0) return [{ status: "ok", message: "The bot has every scope it needs." }];
  return missing.map(([scope, purpose]) => ({
    status: OPTIONAL_SCOPES.includes(scope) ? "warning" : "problem",
    message: `The bot lacks the scope ${scope}, so it cannot ${purpose}.`,
    fix: `Add ${scope} under OAuth & Permissions > Bot Token Scopes, and reinstall the app.`,
  }));
}

async function checkApp(app: WebClient): Promise<Finding> {
  await app.apps.connections.open();
  return { status: "ok", message: "appToken can open a Socket Mode connection." };
}

function toFinding(error: unknown, token: keyof typeof TOKEN_FIXES): Finding {
  if (isBadToken(error)) {
    const message = `Slack refused ${token} (${codeOf(error)}).`;
    return { status: "problem", message, fix: TOKEN_FIXES[token] };
  }
  const { kind, message } = toDeliveryError(error);
  return {
    status: kind === "rate-limited" ? "warning" : "problem",
    message: `Could not check ${token}: ${message}`,
    fix: "Check the network and apiRoot, and try again in a minute.",
  };
}
