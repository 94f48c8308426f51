import type { CommandInfo } from "@forkline/sdk";
import type { VNode } from "preact";

/** The commands that a half-typed name could be. None once it is a whole name. */
export function commandsFor(text: string, commands: CommandInfo[]): CommandInfo[] {
  const typed = /^\/(\w*)$/.exec(text)?.[1]?.toLowerCase();
  if (typed === undefined || commands.some(({ name }) => name === typed)) return [];
  return commands.filter(({ name }) => name.startsWith(typed));
}

interface Props {
  commands: CommandInfo[];
  active: CommandInfo;
  choose(command: CommandInfo): void;
}

export function CommandMenu({ commands, active, choose }: Props): VNode {
  return (
    <div id="commands" class="commands card" role="listbox" aria-label="Commands">
      {commands.map((command) => (
        <button
          key={command.name}
          id={`command-${command.name}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={command === active}
          ref={(option) =>
            void (command === active && option?.scrollIntoView({ block: "nearest" }))
          }
          onClick={() => choose(command)}
        >
          <b>/{command.name}</b> {command.argument} <span class="muted">{command.description}</span>
        </button>
      ))}
    </div>
  );
}
