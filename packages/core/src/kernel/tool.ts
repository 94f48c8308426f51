import type { AssistantConfig, Config } from "../ports/config.ts";
import type { ToolSpec } from "../ports/model.ts";
import type { Approval } from "../ports/toolbox.ts";
import type { ResultFile } from "../records/entries.ts";
import type { Turn } from "../records/inputs.ts";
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

export interface BuiltInTool<Input = never, Given extends Context = Context> extends ToolSpec {
  /** True if a user's own tool or worker may have this name, and then takes this tool's place. */
  isReplaceable?: true;
  /** True if the tool reads outside the gateway, so that it shows progress as a user's tool does. */
  readsOutside?: true;
  /** Whether the config has turned the tool on. Default: yes. */
  isOn?(config: Config, assistant: AssistantConfig): boolean;
  /** Text for the system prompt of whoever has the tool. */
  instructions?(assistant: AssistantConfig): string;
  /** Applies where the config has no rule for the tool. Default: `allow`. */
  approval?: Approval;
  /** Returns another tool's name and default, where this call does what that one's rule is about. */
  alsoRuledAs?(input: Input, turn: Turn): { name: string; approval: Approval } | undefined;
  /** Says what is wrong with a call before anybody is asked to approve it. */
  check?(ctx: Context, input: Input, turn: Turn): string | undefined;
  /** `input` has been checked against `inputSchema`. */
  run(ctx: Given, input: Input, call: ToolCallContext): Promise<ToolOutcome>;
}
