import { closest, distance } from "fastest-levenshtein";

/** Suggests the nearest of the known spellings, unless even that is far off. */
export function didYouMean(word: string, known: string[]): string | undefined {
  const nearest: string | undefined = closest(word, known);
  const isNear = nearest && distance(word, nearest) <= Math.max(2, word.length / 3);
  return isNear ? `Did you mean "${nearest}"?` : undefined;
}
