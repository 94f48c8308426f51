/** Whether a value is an object with keys, as in JSON: not null, and not an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An error's message, with the system's error code, such as `ECONNREFUSED`, if a cause has one. */
export function reasonWithCode(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  for (let cause = error.cause; cause instanceof Error; cause = cause.cause) {
    if (!("code" in cause)) continue;
    const code = String(cause.code);
    return error.message.includes(code) ? error.message : `${error.message} (${code})`;
  }
  return error.message;
}

/** Whether a media type is in a list such as `limits.fileTypes`. No list allows every type. */
export function isTypeAmong(mediaType: string, types: readonly string[] | undefined): boolean {
  const type = mediaType.replace(/\s*;.*/s, "").toLowerCase();
  return !types || types.includes(type) || types.includes(type.replace(/\/.*/, "/*"));
}
