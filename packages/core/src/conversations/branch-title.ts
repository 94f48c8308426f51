import type { Context } from "../kernel/context.ts";
import { MAIN_KINDS, titleOf } from "../records/conversations.ts";
import { oneLine } from "../support/strings.ts";

const LABELS = /( \((Branch|Before (edit|retry|undo))( \d+)?\))+$/i;

/** "Trip (Branch)", then "Trip (Branch 2)": a title that no conversation of the scope has yet. */
export async function branchTitle(
  { store }: Pick<Context, "store">,
  scope: string,
  name: string,
  label = "Branch",
): Promise<string> {
  const base = oneLine(oneLine(name, 200).replace(LABELS, ""));
  const others = await store.find("conversations", { scope, kind: MAIN_KINDS });
  const taken = new Set(others.map((other) => titleOf(other).toLowerCase()));
  for (let number = 1; ; number++) {
    const title = `${base} (${label}${number === 1 ? "" : ` ${number}`})`;
    if (!taken.has(title.toLowerCase())) return title;
  }
}
