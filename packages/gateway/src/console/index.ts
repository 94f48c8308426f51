export { accountViews } from "./accounts.ts";
export { chatFile, chatHistory, type KeptMessage } from "./chat.ts";
export { transcript } from "./transcript.ts";
export { branchFromEntry, conversationTree } from "./tree.ts";
export { usageView } from "./usage.ts";
export type * from "./views.ts";
export { arrivalViews, failureViews, jobsView, pairingViews } from "./work.ts";
