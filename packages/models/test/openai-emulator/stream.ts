import type { ServerResponse } from "node:http";
import type { ScriptedReply, Server } from "./types.ts";

interface StreamContext {
  server: Server;
  serial: number;
  promptTokens: number;
  wantsUsage: boolean;
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function reasoningDelta(text: string, server: Server): object {
  if (server === "llama.cpp") return { reasoning_content: text };
  const details = [{ type: "reasoning.text", text, index: 0 }];
  return {
    content: "",
    reasoning: text,
    ...(server === "openrouter" && { reasoning_details: details }),
  };
}

/** Ollama sends each call whole, and some versions give each the index 0. The others send pieces. */
function callDeltas({ calls = [] }: ScriptedReply, { server, serial }: StreamContext): object[] {
  return calls.flatMap(({ name, input = {}, json = JSON.stringify(input), ...call }, index) => {
    const id = (call.id ?? `call_${serial}_${index}`) || undefined;
    if (server === "ollama")
      return { index: 0, id, type: "function", function: { name, arguments: json } };
    const pieces = halves(json).map((piece) => ({ index, function: { arguments: piece } }));
    return [{ index, id, type: "function", function: { name, arguments: "" } }, ...pieces];
  });
}

export async function streamReply(
  response: ServerResponse,
  reply: ScriptedReply,
  context: StreamContext,
): Promise<void> {
  const { server, promptTokens, wantsUsage } = context;
  const { deltas = reply.text ? [reply.text] : [], holdAfter = 0 } = reply;
  const send = (fields: object) =>
    response.write(`data: ${JSON.stringify({ object: "chat.completion.chunk", ...fields })}\n\n`);
  const sendDelta = (delta: object, finish: string | null = null) =>
    send({ choices: [{ index: 0, delta, finish_reason: finish }] });
  const ping = () => response.write(": OPENROUTER PROCESSING\n\n");

  response.writeHead(200, { "content-type": "text/event-stream" });
  if (server === "openrouter") ping();
  sendDelta({ role: "assistant", content: server === "llama.cpp" ? null : "" });
  for (const piece of reply.reasoning ? halves(reply.reasoning) : []) {
    sendDelta(reasoningDelta(piece, server));
  }
  for (let sent = 0; sent <= deltas.length; sent++) {
    if (sent === holdAfter && reply.hold) {
      const pinging = reply.pingEveryMs ? setInterval(ping, reply.pingEveryMs) : undefined;
      response.once("close", () => clearInterval(pinging));
      await reply.hold;
      clearInterval(pinging);
    }
    if (sent === reply.cutAfter) {
      if (reply.cutBy === "error") send({ error: { code: 502, message: "Provider disconnected" } });
      if (reply.cutBy === "reset") response.write(":\n\n", () => response.destroy());
      else response.end();
      return;
    }
    if (sent < deltas.length) sendDelta({ content: deltas[sent] });
  }
  for (const call of callDeltas(reply, context)) sendDelta({ tool_calls: [call] });
  sendDelta({}, reply.finish ?? (reply.calls && server !== "ollama" ? "tool_calls" : "stop"));
  if (reply.usage !== false && (wantsUsage || server === "openrouter")) {
    const cached = server !== "ollama" && { prompt_tokens_details: { cached_tokens: 1 } };
    const output = 1 + Math.ceil(deltas.join("").length / 4);
    send({
      choices: [],
      usage: { prompt_tokens: promptTokens, completion_tokens: output, ...cached },
    });
  }
  response.end("data: [DONE]\n\n");
}
