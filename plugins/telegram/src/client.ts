import { Redactor } from "@forkline/sdk";
import { Api, GrammyError } from "grammy";
import type { Settings } from "./config.ts";
import { toDeliveryError } from "./errors.ts";
import type { Upgrade } from "./upgrades.ts";

/** Makes all calls to the Bot API. Every URL holds the token, so every error is redacted here. */
export class Client {
  readonly #api: Api;
  readonly #root: string;
  readonly #token: string;
  readonly #redactor: Redactor;
  readonly #onUpgrade: (upgrade: Upgrade) => void;

  constructor(
    { apiRoot, botToken }: Settings,
    timeoutSeconds: number,
    onUpgrade: (upgrade: Upgrade) => void,
  ) {
    this.#onUpgrade = onUpgrade;
    this.#root = apiRoot.replace(/\/+$/, "");
    this.#token = botToken.trim();
    this.#redactor = new Redactor([this.#token]);
    this.#api = new Api(this.#token, { apiRoot: this.#root, timeoutSeconds, fetch: post });
  }

  /** Makes one attempt at a request. Rejects only with a `DeliveryError` that has no token. */
  async call<T>(request: (api: Api) => Promise<T>): Promise<T> {
    try {
      return await request(this.#api);
    } catch (error) {
      if (error instanceof GrammyError && error.parameters.migrate_to_chat_id) {
        const to = String(error.parameters.migrate_to_chat_id);
        this.#onUpgrade({ from: String(error.payload.chat_id), to });
      }
      throw toDeliveryError(error, this.#redactor);
    }
  }

  /** The URL holds the token, so use it only inside `call`. */
  fileUrl(path: string): string {
    return `${this.#root}/file/bot${this.#token}/${path}`;
  }
}

type GrammySignal = NonNullable<Parameters<Api["getMe"]>[0]>;

/** grammy takes Node's signals, but declares those of a polyfill. */
export function forGrammy(signal: AbortSignal): GrammySignal {
  return signal as unknown as GrammySignal;
}

/** The `fetch` for grammy. Keeps the status of a proxy's error page, which grammy would discard. */
async function post(
  url: string,
  { body, signal }: { body: string; signal: GrammySignal },
): Promise<{ json(): Promise<unknown> }> {
  const controller = new AbortController();
  if (signal.aborted) controller.abort();
  signal.addEventListener("abort", () => controller.abort());
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
    signal: controller.signal,
  });
  const text = await response.text();
  const foreign = {
    ok: false,
    error_code: response.status,
    description: "The answer is not from a Bot API server",
  };
  return { json: async () => parseAnswer(text) ?? foreign };
}

function parseAnswer(text: string): unknown {
  try {
    const answer = JSON.parse(text);
    return answer.ok === true || typeof answer.error_code === "number" ? answer : undefined;
  } catch {
    return undefined;
  }
}
