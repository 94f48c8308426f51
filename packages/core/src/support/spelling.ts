import { distance } from "fastest-levenshtein";

const plain = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, "");

/** The valid word that was probably meant, if any is close enough. */
export function nearest(word: string, valid: readonly string[]): string | undefined {
  const typed = plain(word);
  const [best] = valid
    .map((candidate) => ({ candidate, edits: distance(typed, plain(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  const allowed = typed.length < 3 ? 1 : Math.max(2, Math.floor(typed.length / 3));
  return best && best.edits <= Math.min(allowed, best.candidate.length - 1)
    ? best.candidate
    : undefined;
}

/** `a, b or c` */
export function either(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join("");
}

export function didYouMean(word: string, valid: readonly string[]): string | undefined {
  const meant = nearest(word, valid);
  return meant && `Did you mean "${meant}"?`;
}

/** The sentence that follows "no such thing": the nearest spelling, or else all of them. */
export function suggest(word: string, valid: readonly string[]): string {
  return (
    didYouMean(word, valid) ?? (valid.length > 0 ? `Use ${either(valid)}.` : "There are none yet.")
  );
}
