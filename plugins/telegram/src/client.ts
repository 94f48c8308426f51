import { lightFetch, Redactor } from "@forkline/sdk";
import type { ApiResponse, Message } from "grammy/types";
// grammy's build for the web is one file that needs only `fetch`, and so loads far sooner.
import { Api, GrammyError } from "grammy/web";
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
    this.#api = new Api(this.#token, {
      apiRoot: this.#root,
      timeoutSeconds,
      fetch: fetchForGrammy,
    });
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

  /**
   * Like `call`, for a method with a file. grammy's own upload leaves the file's name unquoted and
   * shares the time limit of small calls, so this uses `FormData` and runs until `signal` aborts.
   */
  upload(method: string, fields: Record<string, unknown>, signal: AbortSignal): Promise<Message> {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) {
      if (value === undefined) continue;
      const isPlain = typeof value === "string" || value instanceof File;
      body.set(name, isPlain ? value : JSON.stringify(value));
    }
    return this.call(async () => {
      const url = `${this.#root}/bot${this.#token}/${method}`;
      const answer = await readAnswer<Message>(await fetch(url, { method: "POST", body, signal }));
      if (answer.ok) return answer.result;
      throw new GrammyError(`Call to '${method}' failed`, answer, method, fields);
    });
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

/** The `fetch` for grammy, which reads only the answer's JSON. */
async function fetchForGrammy(
  url: string,
  { body, signal }: RequestInit,
): Promise<{ json(): Promise<unknown> }> {
  const headers = { "content-type": "application/json" };
  const answer = await readAnswer(await lightFetch(url, { method: "POST", headers, body, signal }));
  return { json: async () => answer };
}

/** Keeps the status of a proxy's error page, which grammy would discard. */
async function readAnswer<T>(response: Pick<Response, "status" | "text">): Promise<ApiResponse<T>> {
  return (
    parseAnswer<T>(await response.text()) ?? {
      ok: false,
      error_code: response.status,
      description: "The answer is not from a Bot API server",
    }
  );
}

function parseAnswer<T>(text: string): ApiResponse<T> | undefined {
  try {
    const answer = JSON.parse(text);
    return answer.ok === true || typeof answer.error_code === "number" ? answer : undefined;
  } catch {
    return undefined;
  }
}
