import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { blocksIn, lastTurn } from "../tools/support.ts";

export const converterFile = new URL("../../dist/chunks/converter.js", import.meta.url);

/** A file that a real program saved. `remake.sh`, beside them, says which. */
export const fixture = (name: string) =>
  readFileSync(new URL(`../../packages/media/test/fixtures/${name}`, import.meta.url));

export const upload = (name: string, bytes: Uint8Array = fixture(name)) => ({
  name,
  mediaType: "application/octet-stream",
  bytes,
});

/** A voice note as that app sends it. */
export const voiceNote = (app: string, durationMs = 1000) =>
  app === "slack"
    ? { ...upload("hello.m4a"), mediaType: "video/mp4", voice: { durationMs } }
    : { ...upload("hello.ogg"), mediaType: "audio/ogg", voice: { durationMs } };

/** The text files of the model's last request. */
export const textsSent = (world) =>
  blocksIn(lastTurn(world), "document").map(({ source }) => source.data);

/** OpenAI's two audio routes. `answer` gives the words, a whole response, or a promise of either. */
export async function startSpeechServer() {
  const server = {
    requests: [],
    answer: (): unknown => "Hello there",
    baseUrl: "",
    close: () => http.close().closeAllConnections(),
  };
  const http = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const body = new Response(Buffer.concat(chunks), { headers: request.headers as never });
    const isSpeech = request.url === "/v1/audio/speech";
    const fields = isSpeech ? await body.json() : Object.fromEntries(await body.formData());
    const closed = new Promise((resolve) => response.once("close", resolve));
    const { url, headers } = request;
    server.requests.push({ url, authorization: headers.authorization, fields, closed });
    const answer = await server.answer();
    const usual = () =>
      isSpeech ? new Response(fixture("hello.ogg")) : Response.json({ text: answer });
    const reply = answer instanceof Response ? answer : usual();
    response.writeHead(reply.status).end(Buffer.from(await reply.arrayBuffer()));
  });
  await new Promise<void>((resolve) => http.listen(0, "127.0.0.1", resolve));
  server.baseUrl = `http://127.0.0.1:${(http.address() as { port: number }).port}/v1`;
  return server;
}
