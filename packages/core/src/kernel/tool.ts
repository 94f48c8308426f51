import type { ToolSpec } from "../ports/model.ts";
import type { ResultFile } from "../records/entries.ts";
import type { Context, DecisionContext } from "./context.ts";
import type { Change } from "./events.ts";
import type { ToolCallContext } from "./turn.ts";

export type ToolOutcome =
  /** `changes` are committed with the result, so the tool takes effect exactly once. */
  | {
      kind: "result";
      text: string;
      files?: ResultFile[];
      isError: boolean;
      notRun?: true;
      changes: Change[];
    }
  /** The call gets no result now. The turn ends after the message's other calls. */
  | { kind: "endTurn"; decide(ctx: DecisionContext): Promise<Change[]> };

export const toolResult = (text: string, changes: Change[] = []): ToolOutcome => ({
  kind: "result",
  text,
  isError: false,
  changes,
});

export const toolError = (text: string, changes: Change[] = []): ToolOutcome => ({
  kind: "result",
  text,
  isError: true,
  changes,
});

export interface BuiltInTool<Input = never> extends ToolSpec {
  /** True if a user's own tool or worker may have this name, and then takes this tool's place. */
  isReplaceable?: true;
  /** `input` has been checked against `inputSchema`. */
  run(ctx: Context, input: Input, call: ToolCallContext): Promise<ToolOutcome>;
}
