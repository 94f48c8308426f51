/** The parts that are used of two libraries that have no types. */
declare module "html-encoding-sniffer" {
  export default function declaredEncoding(
    bytes: Uint8Array,
    options: { transportLayerEncodingLabel?: string; defaultEncoding: null },
  ): string | null;
}

declare module "@joplin/turndown-plugin-gfm" {
  import type { Plugin } from "turndown";

  const plugins: { gfm: Plugin };
  export default plugins;
}
