import type { Run } from "../feature.ts";
import type { ToolCall } from "../ports/model.ts";
import type { Agent } from "../turns/agent.ts";

/** One tool call, and who makes it. */
export interface Site {
  run: Run;
  agent: Agent;
  call: ToolCall;
  /** Stands for this call and no other, across restarts. */
  key: string;
}
