import { strFromU8, unzipSync } from "fflate";
import { DOCUMENT_MEMORY, MOST_TAGS_IN_A_PART } from "../limits.ts";

/** The parts of a document's zip that the library parses whole. */
const PARSED_PART = /^(xl\/worksheets\/[^/]+|word\/document|content)\.xml$/;
const SHORTEST_TAG = "<a>".length;
const TAG_START = "<".charCodeAt(0);

const partOf = (zip: Uint8Array, part: string): Uint8Array =>
  unzipSync(zip, { filter: ({ name }) => name === part })[part] ?? new Uint8Array();

function countTags(xml: Uint8Array): number {
  let count = 0;
  for (let at = xml.indexOf(TAG_START); at >= 0; at = xml.indexOf(TAG_START, at + 1)) count++;
  return count;
}

/** The library skips a hidden sheet, whatever its size. */
const hasHiddenSheet = (zip: Uint8Array): boolean =>
  /<(\w+:)?sheet\s[^<>]*state="(hidden|veryHidden)"/.test(
    strFromU8(partOf(zip, "xl/workbook.xml")),
  );

/**
 * Whether a document cannot fit in `DOCUMENT_MEMORY`. The library finds that out only by filling
 * all of that memory, which takes seconds.
 */
export function isOversized(zip: Uint8Array): boolean {
  try {
    const sizes = new Map<string, number>();
    // A filter that takes no part lists the zip without unpacking it.
    unzipSync(zip, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
    const isTooLarge = ([name, size]: [string, number]): boolean =>
      PARSED_PART.test(name) &&
      size > MOST_TAGS_IN_A_PART * SHORTEST_TAG &&
      (size > DOCUMENT_MEMORY / 2 || countTags(partOf(zip, name)) > MOST_TAGS_IN_A_PART);
    return [...sizes].some(isTooLarge) && !hasHiddenSheet(zip);
  } catch {
    // The file is no zip, or a damaged one. The library says which.
    return false;
  }
}
