/** Stands between the plugin and Synapse, to make a request fail or to act at the moment of one. */
import { serveOnLoopback } from "@forkline/testkit";

const REFUSALS = {
  "rate-limit": [429, "M_LIMIT_EXCEEDED"],
  "server-error": [500, "M_UNKNOWN"],
  forbidden: [403, "M_FORBIDDEN"],
};

export async function startProxy(target) {
  const rules = {
    faults: [],
    /** Requests whose path has this text get no answer. */
    stalled: undefined,
    /** Awaited before a request goes to Synapse, and again before its answer goes back. */
    onStep: undefined,
  };
  const { url, close } = await serveOnLoopback(async ({ request, response, body, json }) => {
    const { method, headers, url: path } = request;
    if (rules.stalled && path.includes(rules.stalled)) return;
    const fault = path.includes("/send/") ? rules.faults.shift() : undefined;
    if (fault && fault.kind in REFUSALS) {
      const [status, errcode] = REFUSALS[fault.kind];
      return json(status, { errcode, error: "Refused", retry_after_ms: fault.retryAfterMs });
    }
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    try {
      await rules.onStep?.("request", path);
      const answer = await fetch(target + path, {
        method,
        headers: { authorization: headers.authorization, "content-type": headers["content-type"] },
        body: body.length > 0 ? body : undefined,
        signal: gone.signal,
      });
      const bytes = Buffer.from(await answer.arrayBuffer());
      await rules.onStep?.("answer", path, bytes);
      if (fault) response.destroy();
      else response.writeHead(answer.status).end(bytes);
    } catch {
      response.destroy();
    }
  });
  return Object.assign(rules, { url, close });
}
