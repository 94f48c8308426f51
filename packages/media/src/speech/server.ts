/** OpenAI's two audio routes, which many other servers have too. */
import { type FileData, oneLine } from "@forkline/core";
import type { SpeechServer } from "./config.ts";

/** Servers put their reason in one of these places, or send plain text. */
function reasonIn(body: string): string {
  try {
    const { error, detail, message } = JSON.parse(body);
    const reason = error?.message ?? error ?? detail ?? message;
    return typeof reason === "string" ? reason : body;
  } catch {
    return body;
  }
}

async function post(
  { baseUrl, apiKey }: SpeechServer,
  route: string,
  body: FormData | Blob,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/audio/${route}`;
  const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
  const response = await fetch(url, { method: "POST", headers, body, signal }).catch(
    ({ cause, message }) => {
      throw new Error(`the speech server could not be reached (${cause?.code ?? message})`);
    },
  );
  if (response.ok) return response;
  const reason = oneLine(reasonIn(await response.text()), 200) || response.statusText;
  throw new Error(`the speech server answered ${response.status} (${reason})`);
}

export async function transcribeOnServer(
  server: SpeechServer & { language?: string },
  { bytes, mediaType, extension }: FileData,
  signal: AbortSignal,
): Promise<string> {
  const form = new FormData();
  form.set("file", new Blob([new Uint8Array(bytes)], { type: mediaType }), `audio.${extension}`);
  form.set("model", server.model);
  form.set("response_format", "json");
  if (server.language) form.set("language", server.language);
  const response = await post(server, "transcriptions", form, signal);
  const answer = (await response.json().catch(() => undefined)) as { text?: unknown } | undefined;
  if (typeof answer?.text === "string") return answer.text;
  throw new Error("the speech server's answer holds no transcript");
}

export async function speakOnServer(
  server: SpeechServer & { voice: string },
  input: string,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const request = { model: server.model, voice: server.voice, input, response_format: "opus" };
  const body = new Blob([JSON.stringify(request)], { type: "application/json" });
  const response = await post(server, "speech", body, signal);
  return new Uint8Array(await response.arrayBuffer());
}
