/** The parts of the contract that a host of `apiVersion` 1 may lack, because they were added later. */
export const HOST_FEATURES = [
  "storage",
  "requests",
  "late-failures",
  "button-limits",
  "file-limits",
  "reply-threads",
  "send-file",
  "reactions",
  "edits",
  "deletions",
  "chat-moves",
] as const;

export type HostFeature = (typeof HOST_FEATURES)[number];

/** The gateway that runs a plugin. */
export interface Host {
  /** False for a name that this host does not know, so a plugin may ask about newer features too. */
  supports(feature: HostFeature | (string & {})): boolean;
  /** Imports a package that is installed beside the config, or a path relative to the config. */
  import(specifier: string): Promise<unknown>;
}

/** For hosts: a `Host` with every feature of this version. */
export function createHost(importModule: Host["import"]): Host {
  return {
    supports: (feature) => HOST_FEATURES.some((known) => known === feature),
    import: importModule,
  };
}
