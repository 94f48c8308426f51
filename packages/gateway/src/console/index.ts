export { chatFile, chatHistory, type KeptMessage } from "./chat.ts";
export { pairingViews } from "./people.ts";
export { transcript } from "./transcript.ts";
export { branchFromEntry, conversationTree } from "./tree.ts";
export { usageView } from "./usage.ts";
export type * from "./views.ts";
