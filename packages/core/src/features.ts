import { linking } from "./access/link.ts";
import { succession } from "./access/succession.ts";
import { basics } from "./commands/basics.ts";
import { compaction } from "./compaction/compact.ts";
import { titles } from "./conversations/titles.ts";
import type { Feature } from "./feature.ts";
import { branches } from "./forks/branches.ts";
import { interactiveForks } from "./forks/interactive.ts";
import { updates } from "./forks/updates.ts";
import { background } from "./jobs/background.ts";
import { routines } from "./jobs/routines.ts";
import { schedule } from "./jobs/schedule.ts";
import { questionExpiry } from "./questions/questions.ts";
import { splits } from "./split/offer.ts";
import { threading } from "./threading/command.ts";
import { pruning } from "./timers/pruning.ts";
import { approvals } from "./tools/approval.ts";
import { memory } from "./tools/memory.ts";
import { usage } from "./turns/usage.ts";

/** The order is that of `/help`, of the model's tools, and of the notes ahead of a prompt. */
export const FEATURES: readonly Feature[] = [
  basics,
  threading,
  compaction,
  branches,
  titles,
  splits,
  memory,
  interactiveForks,
  updates,
  background,
  schedule,
  routines,
  approvals,
  linking,
  succession,
  usage,
  questionExpiry,
  pruning,
];

/** Names that a user's own tool may not have. */
export const BUILT_IN_TOOLS: string[] = FEATURES.flatMap(({ tools = [] }) =>
  tools.map(({ name }) => name),
);
