export { type Finding, type Logger, Redactor } from "@forkline/sdk";
export { identify } from "./access/identify.ts";
export { approvePairing, pendingPairings, revokeGrant } from "./access/pairing.ts";
export { ruleAt } from "./access/rules.ts";
export * from "./console/index.ts";
export { titleOf } from "./conversations/create.ts";
export { toJsonLines, toMarkdown } from "./conversations/transcript.ts";
export { layOutTree, type TreeRow } from "./conversations/tree.ts";
export type { Account, Health, LiveAccount, Redaction } from "./core.ts";
export { Engine, type EngineOptions } from "./engine.ts";
export { BUILT_IN_TOOLS } from "./features.ts";
export { inboxItem } from "./intake/event.ts";
export * from "./ports/clock.ts";
export * from "./ports/config.ts";
export * from "./ports/model.ts";
export * from "./ports/store.ts";
export * from "./ports/toolbox.ts";
export type * from "./records/history.ts";
export type * from "./records/people.ts";
export * from "./records/route.ts";
export type * from "./records/work.ts";
export * from "./support/spelling.ts";
export { quoted } from "./support/words.ts";
export { decodeText } from "./text/decode.ts";
export * from "./threading/filter.ts";
export {
  allowsTagsWhenOff,
  channelName,
  explainReplyToMode,
  type PluginRegistry,
  resolveReplyToMode,
  sectionsFor,
} from "./threading/mode.ts";
export { sampleTurn } from "./threading/sample.ts";
