export { type Finding, type Logger, type Redaction, Redactor } from "@forkline/sdk";
export { accountAllowList, chatAllowList, ROLE_PREFIX } from "./access/allow-lists.ts";
export {
  assistantAt,
  DEFAULT_ASSISTANT,
  isRemoved,
  settingsOf,
  storedAssistants,
  withAssistant,
} from "./access/assistants.ts";
export { approvePairing, declinePairing, pendingPairings, revokeGrant } from "./access/grants.ts";
export { configuredName, identify } from "./access/identify.ts";
export { labelOfPerson } from "./access/people.ts";
export { allRights, type Right } from "./access/rights.ts";
export { findRule, layersAt, ruleAt } from "./access/rules.ts";
export { withoutRefusedTurns } from "./agent/model/messages.ts";
export { nameAndType } from "./agent/tools/file-names.ts";
export type { Account } from "./channels/accounts.ts";
export { pluginStorage } from "./channels/storage.ts";
export { ownLinkId } from "./conversations/current-inputs.ts";
export { excerptAround, searchScope } from "./conversations/search.ts";
export { toJsonLines, toMarkdown } from "./conversations/transcript.ts";
export { layOutTree, type TreeRow } from "./conversations/tree.ts";
export { dismissDelivery, partsSentWith, retryDelivery, whyNotToRetry } from "./delivery/failed.ts";
export { copyOf } from "./delivery/hosted-message.ts";
export { Engine, type EngineOptions } from "./engine.ts";
export {
  countErasable,
  describeErasure,
  type ErasureCounts,
  type ErasureResult,
} from "./erasing/erase.ts";
export { type ErasedPerson, findPerson } from "./erasing/person.ts";
export { allRows } from "./erasing/rows.ts";
export { BUILT_IN_TOOLS, FEATURES, REPLACEABLE_TOOLS } from "./features/index.ts";
export type { AccountHealth, AccountInfo, Context } from "./kernel/context.ts";
export type { OperatorResult } from "./kernel/decision.ts";
export { type Change, type EventName, type Events, emit } from "./kernel/events.ts";
export {
  askFeatures,
  commandMenu,
  type Feature,
  findHandler,
  type PlannedJob,
} from "./kernel/feature.ts";
export { describeGateways, type GatewayView } from "./kernel/gateways.ts";
export { actionIdOf, inboxItem } from "./pipeline/intake/event.ts";
export * from "./ports/changes.ts";
export * from "./ports/clock.ts";
export * from "./ports/config.ts";
export * from "./ports/media.ts";
export * from "./ports/model.ts";
export * from "./ports/store.ts";
export * from "./ports/toolbox.ts";
export { type Block, countedTokens, type FileBlock, fileBlocks } from "./records/content.ts";
export * from "./records/conversations.ts";
export * from "./records/entries.ts";
export * from "./records/inputs.ts";
export {
  isGivenUp,
  type MessageCopy,
  type MessageLink,
  type Part,
  type PartFile,
} from "./records/messages.ts";
export type * from "./records/people.ts";
export * from "./records/route.ts";
export type * from "./records/waiting.ts";
export * from "./reply-mode/filter.ts";
export {
  allowsTagsWhenOff,
  channelName,
  explainReplyToMode,
  type ModeQuery,
  type PluginRegistry,
  resolveReplyToMode,
  sectionsFor,
} from "./reply-mode/mode.ts";
export { sampleTurn } from "./reply-mode/sample.ts";
export { bindingAt } from "./routing/binding.ts";
export { type OutgoingMessage, recipientNames, unreachable } from "./routing/send.ts";
export { FairLimiter } from "./support/fair-limiter.ts";
export { digest, newId } from "./support/ids.ts";
export * from "./support/spelling.ts";
export { formatSize, oneLine, quoted, shorten } from "./support/strings.ts";
export { DAY, formatDuration, localDay } from "./support/time.ts";
export { TimedOut, waitAtMost, withTimeout } from "./support/wait.ts";
export { closeUnfinished } from "./text/close-markup.ts";
export { decodeForEditing, decodeText } from "./text/decode.ts";
export { isTooDense } from "./text/parse-limits.ts";
