/** The gateway as the page reaches it. Addresses are relative, so a proxy may serve it under a path. */

/** What was asked for does not exist, or no longer does. */
export class Missing extends Error {}

export class Api {
  readonly #token: string;
  readonly #refused: () => void;

  /** `refused` is called when the gateway does not take the token. */
  constructor(token: string, refused: () => void) {
    this.#token = token;
    this.#refused = refused;
  }

  async get<T>(path: string): Promise<T> {
    return (await this.#request("GET", path)).json();
  }

  async blob(path: string): Promise<Blob> {
    return (await this.#request("GET", path)).blob();
  }

  /** Sends `body` as JSON. Gives the JSON of the answer, if it has any. */
  async post<T = undefined>(path: string, body?: object): Promise<T> {
    const response = await this.#request("POST", path, body && JSON.stringify(body));
    return response.status === 204 ? (undefined as T) : response.json();
  }

  /** The token travels as a subprotocol, since an address would end up in a proxy's log. */
  socket(path: string): WebSocket {
    const bytes = [...new TextEncoder().encode(this.#token)];
    const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const url = new URL(path, location.href).href.replace(/^http/, "ws");
    return new WebSocket(url, ["forkline", `token.${hex}`]);
  }

  async #request(method: string, path: string, json?: string): Promise<Response> {
    const headers = { authorization: `Bearer ${this.#token}` };
    const response = await fetch(`api/${path}`, { method, headers, body: json }).catch(() => {
      throw new Error("The gateway cannot be reached. Check that it is running.");
    });
    if (response.ok) return response;
    if (response.status === 401) this.#refused();
    const body = await response.json().catch(() => undefined);
    const reason = body?.error ?? `The gateway answered with status ${response.status}.`;
    throw response.status === 404 ? new Missing(reason) : new Error(reason);
  }
}
