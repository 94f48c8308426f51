import type { RecordedRequest, Reply, ScriptedReply } from "./types.ts";
import { type Block, type Body, blocksOf } from "./wire.ts";

export function describeRequest(raw: string, body: Body): RecordedRequest {
  const system = textsOf(body.system).join("\n");
  const last = blocksOf(body.messages.findLast(({ role }) => role === "user")?.content);
  const lastBlock =
    last.findLast(({ type }) => type === "text") ??
    last.findLast(({ type }) => type === "tool_result");
  return {
    raw,
    body,
    system,
    purpose: purposeOf(system),
    lastText: textsOf(lastBlock && [lastBlock]).join("\n"),
    get text(): string {
      return body.messages.flatMap(({ content }) => textsOf(content)).join("\n");
    },
    abandoned: false,
  };
}

export function fillReply(given: Reply | undefined, request: RecordedRequest): ScriptedReply {
  const reply = typeof given === "string" ? { text: given } : (given ?? {});
  const content =
    reply.text ?? reply.deltas ?? reply.calls ?? reply.search ?? reply.code ?? reply.stop;
  if (content !== undefined) return reply;
  const defaults = {
    turn: `You said: ${request.lastText}`,
    title: "A short title",
    summary: "A short summary.",
  };
  return { ...reply, text: defaults[request.purpose] };
}

function purposeOf(system: string): RecordedRequest["purpose"] {
  if (system.startsWith("Name this conversation")) return "title";
  return system.startsWith("Summarise") ? "summary" : "turn";
}

function textsOf(content: string | Block[] | undefined): string[] {
  return blocksOf(content).flatMap((block) => {
    if (block.type === "tool_result") return textsOf(block.content);
    return block.source?.type === "text" ? block.source.data : (block.text ?? []);
  });
}
