/** Moving between conversations: `/new`, `/branch`, `/branches`, `/switch` and `/back`. */
import { commandHints } from "../../channels/accounts.ts";
import type { Command } from "../../kernel/command.ts";
import type { Feature } from "../../kernel/feature.ts";
import { bindingFor } from "../../routing/binding.ts";
import { drawTree, listConversations } from "./listing.ts";
import { branch, goBack, movesHome, startEmpty, switchTo } from "./moves.ts";

const showTree: Command["run"] = async (ctx, action) => {
  const { home, changes } = await bindingFor(ctx, action);
  const rows = await listConversations(ctx, home);
  const markdown = drawTree(rows, home.id, commandHints(ctx, action.asked)("switch"));
  return { changes, say: { markdown } };
};

export const branches: Feature = {
  name: "branches",
  commands: [
    { name: "new", description: "Start an empty conversation", run: movesHome(startEmpty) },
    {
      name: "branch",
      argument: "[name]",
      description: "Branch from here, or from the message that you reply to",
      messageMenuLabel: "Branch from here",
      run: movesHome(branch),
    },
    { name: "branches", description: "Show your conversations as a tree", run: showTree },
    {
      name: "switch",
      argument: "<name or number>",
      description: "Go to another conversation",
      run: movesHome(switchTo),
    },
    { name: "back", description: "Return to the conversation before", run: movesHome(goBack) },
  ],
};
