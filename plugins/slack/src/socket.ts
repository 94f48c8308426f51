import { type Logger, SetupError } from "@forkline/sdk";
import { SocketModeClient } from "@slack/socket-mode";
import { EnvHttpProxyAgent, getGlobalDispatcher } from "undici";
import type { ChangeEvent } from "./changes.ts";
import { CALL_TIMEOUT_MS, clientOptions, slackLogger } from "./client.ts";
import type { Settings } from "./config.ts";
import { toConnectError } from "./errors.ts";
import type { SlackMessage } from "./inbound.ts";

/** An event, a press or a command, as the socket client hands it over. */
export interface Envelope {
  body?: { event?: SlackMessage & ChangeEvent & { type?: string; channel?: string } };
  ack(response?: unknown): Promise<void>;
}

/** A socket is closed after this long with no pong. The default of 5 s is too short under load. */
const PONG_WITHIN_MS = 15_000;

/**
 * One Socket Mode connection, which never reconnects: the library's own attempts end in unhandled
 * rejections. Emits `refresh` when Slack asks for a new connection, and `lost` with an error.
 * This class overrides a protected method, so package.json pins the library's exact version.
 */
export class Socket extends SocketModeClient {
  #retiring = false;

  constructor({ appToken, apiRoot }: Settings, log: Logger) {
    // The library opens its socket past the process's proxy, unless it is handed that.
    const dispatcher = getGlobalDispatcher();
    super({
      dispatcher: dispatcher instanceof EnvHttpProxyAgent ? dispatcher : undefined,
      appToken,
      logger: slackLogger(log),
      clientOptions: clientOptions(apiRoot, log),
      clientPingTimeout: PONG_WITHIN_MS,
      autoReconnectEnabled: false,
    });
  }

  /** Connects. Failing to, or getting no greeting in time, also emits `lost`. */
  open(): void {
    const lose = (error: Error): boolean => this.#retiring || this.emit("lost", error);
    const silent = new Error("Slack did not greet the new connection");
    const deadline = setTimeout(() => lose(silent), CALL_TIMEOUT_MS).unref();
    this.once("disconnected", () => lose(new Error("The connection to Slack was lost")));
    this.start()
      .catch((error) => lose(toConnectError(error, "appToken")))
      .finally(() => clearTimeout(deadline));
  }

  /** Keeps a socket open through a refresh, so that what is on its way can be acknowledged. */
  protected override async onWebSocketMessage(
    ...frame: Parameters<SocketModeClient["onWebSocketMessage"]>
  ): Promise<void> {
    const notice = parse(frame[0]);
    if (!notice) return;
    if (notice.type !== "disconnect") return super.onWebSocketMessage(...frame);
    if (notice.reason === "link_disabled") {
      const fix = "Turn it on under Socket Mode at https://api.slack.com/apps.";
      this.emit("lost", new SetupError(`Socket Mode is off for this app. ${fix}`));
    } else if (notice.reason !== "warning" && notice.reason !== "refresh_requested") {
      this.emit("lost", new Error(`Slack closed the connection (${notice.reason})`));
    } else if (!this.#retiring) {
      this.#retiring = true;
      this.emit("refresh");
    }
  }
}

function parse(data: string | ArrayBuffer): { type?: unknown; reason?: unknown } | undefined {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}
