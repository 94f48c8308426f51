import type { ConversationView, TreeView } from "@forkline/gateway/views";

const KINDS: Record<ConversationView["kind"], string> = {
  home: "Conversation",
  branch: "Branch",
  split: "Split",
  fork: "Fork",
  background: "Background job",
  worker: "Worker",
};

export const describe = ({ kind, state }: ConversationView): string =>
  state ? `${KINDS[kind]}, ${state}` : KINDS[kind];

/** Forks and jobs end, so they can be read and branched from, but are never a home. */
export const canSwitchTo = ({ id, kind }: ConversationView, tree: TreeView): boolean =>
  ["home", "branch", "split"].includes(kind) && id !== tree.home;
