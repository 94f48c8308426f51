/** The name and type of a file that a tool or the model has made. */

const UNKNOWN_TYPE = "application/octet-stream";
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+/;
const ENDING = /\.[a-z\d]{1,8}$/i;
const LONGEST_STEM = 80;

export const endingOf = (name: string): string => ENDING.exec(name)?.[0] ?? "";

/** A name to show: no folder, no control character, and no mark that reverses the writing direction. */
export function cleanFileName(given: string): string {
  const name = (given.split(/[/\\]/).findLast((step) => /[^.\s]/.test(step)) ?? "file")
    .replace(/[\p{Bidi_Control}\p{Surrogate}]/gu, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
  const ending = endingOf(name);
  const stem = [...name.slice(0, name.length - ending.length)].slice(0, LONGEST_STEM).join("");
  return stem + ending || "file";
}

/** Fills in the type from the name's ending, or the ending from the type. Apps go by both. */
export async function nameAndType(
  givenName: string,
  givenType = "",
): Promise<{ name: string; mediaType: string }> {
  const { default: mime } = await import("mime");
  const name = cleanFileName(givenName);
  const stated = MEDIA_TYPE.exec(givenType.toLowerCase())?.[0];
  if (!stated || stated === UNKNOWN_TYPE) {
    return { name, mediaType: mime.getType(endingOf(name)) ?? UNKNOWN_TYPE };
  }
  const ending = endingOf(name) || stated === "text/plain" ? null : mime.getExtension(stated);
  return { name: ending ? `${name}.${ending}` : name, mediaType: stated };
}
