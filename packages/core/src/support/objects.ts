/** Reads a key that came from a chat or a config, so that `constructor` finds nothing. */
export const ownValue = <T>(
  record: Record<string, T> | undefined,
  key: string | undefined,
): T | undefined =>
  record && key !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
