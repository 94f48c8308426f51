/** The features of a gateway. To remove one, delete its folder and its lines here. */

import { CODE_EXECUTION } from "../agent/assistant.ts";
import type { Feature } from "../kernel/feature.ts";
import { approvals } from "./approvals/index.ts";
import { basics } from "./basics/index.ts";
import { branches } from "./branches/index.ts";
import { bursts } from "./bursts/index.ts";
import { chatMoves } from "./chat-moves/index.ts";
import { compactCommand } from "./compact/index.ts";
import { edits } from "./edits/index.ts";
import { erasing } from "./erasing/index.ts";
import { fallbackNotice } from "./fallback-notice/index.ts";
import { fetchPage } from "./fetch-page/index.ts";
import { forks } from "./forks/index.ts";
import { hostedChat } from "./hosted-chat/index.ts";
import { jobs } from "./jobs/index.ts";
import { linking } from "./linking/index.ts";
import { memory } from "./memory/index.ts";
import { messageDeletion } from "./message-deletion/index.ts";
import { messaging } from "./messaging/index.ts";
import { pairing } from "./pairing/index.ts";
import { pendingUpdates } from "./pending-updates/index.ts";
import { pruning } from "./pruning/index.ts";
import { reactions } from "./reactions/index.ts";
import { replyModeCommand } from "./reply-mode-command/index.ts";
import { sendFile } from "./send-file/index.ts";
import { silence } from "./silence/index.ts";
import { skills } from "./skills/index.ts";
import { steering } from "./steering/index.ts";
import { titles } from "./titles/index.ts";
import { topicSplit } from "./topic-split/index.ts";
import { turnResults } from "./turn-results/index.ts";
import { usage } from "./usage/index.ts";
import { voiceIn } from "./voice-in/index.ts";
import { voiceReplies } from "./voice-replies/index.ts";

/** The order is that of `/help`, of the model's tools, and of the context ahead of a prompt. */
export const FEATURES: readonly Feature[] = [
  basics,
  replyModeCommand,
  compactCommand,
  branches,
  edits,
  messageDeletion,
  erasing,
  titles,
  topicSplit,
  memory,
  forks,
  pendingUpdates,
  jobs,
  messaging,
  sendFile,
  fetchPage,
  skills,
  approvals,
  steering,
  bursts,
  reactions,
  silence,
  linking,
  pairing,
  usage,
  turnResults,
  fallbackNotice,
  voiceIn,
  voiceReplies,
  chatMoves,
  hostedChat,
  pruning,
];

const TOOLS = FEATURES.flatMap(({ tools = [] }) => tools);

/** Names that a user's own tool may not have. */
export const BUILT_IN_TOOLS: string[] = TOOLS.flatMap((tool) =>
  tool.isReplaceable ? [] : tool.name,
);

/** Names of built-in tools that give way to a user's own. */
export const REPLACEABLE_TOOLS: string[] = [
  ...TOOLS.flatMap((tool) => (tool.isReplaceable ? tool.name : [])),
  CODE_EXECUTION,
];
