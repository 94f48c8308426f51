import { Api, GrammyError } from "grammy";
import type { Settings } from "./config.ts";
import { translate } from "./errors.ts";
import type { Upgrade } from "./upgrades.ts";

/** The one way to Telegram. Every address holds the token, so every failure is cleaned here. */
export class Client {
  readonly #api: Api;
  readonly #root: string;
  readonly #token: string;
  readonly #onUpgrade: (upgrade: Upgrade) => void;

  constructor(
    { apiRoot, botToken }: Settings,
    timeoutSeconds: number,
    onUpgrade: (upgrade: Upgrade) => void,
  ) {
    this.#onUpgrade = onUpgrade;
    this.#root = apiRoot.replace(/\/+$/, "");
    this.#token = botToken.trim();
    this.#api = new Api(this.#token, { apiRoot: this.#root, timeoutSeconds, fetch: post });
  }

  /** Makes one attempt at a request. It fails only with a `DeliveryError` that has no token. */
  async call<T>(request: (api: Api) => Promise<T>): Promise<T> {
    try {
      return await request(this.#api);
    } catch (error) {
      if (error instanceof GrammyError && error.parameters.migrate_to_chat_id) {
        const to = String(error.parameters.migrate_to_chat_id);
        this.#onUpgrade({ from: String(error.payload.chat_id), to });
      }
      throw translate(error, this.#token);
    }
  }

  /** Holds the token: use it inside `call` only. */
  fileUrl(path: string): string {
    return `${this.#root}/file/bot${this.#token}/${path}`;
  }
}

type GrammySignal = NonNullable<Parameters<Api["getMe"]>[0]>;

/** grammy takes Node's signals, but declares those of a polyfill. */
export function forGrammy(signal: AbortSignal): GrammySignal {
  return signal as unknown as GrammySignal;
}

/** grammy's `fetch`. It keeps the status of a proxy's error page, which grammy would discard. */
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
