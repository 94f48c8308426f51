// Rewrites the guide's capability table from the bundled plugins:
// npx tsx scripts/write-capabilities.ts && npm run format
import { readFileSync, writeFileSync } from "node:fs";
import { withCapabilities } from "./capabilities.ts";

const guide = new URL("../docs/plugins.md", import.meta.url);
writeFileSync(guide, await withCapabilities(readFileSync(guide, "utf8")));
