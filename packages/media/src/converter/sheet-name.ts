import { strFromU8, unzipSync } from "fflate";

/** Where each format lists its sheets. A hidden sheet of an xlsx is not converted. */
const SHEETS: Record<string, { part: string; name: RegExp }> = {
  xlsx: {
    part: "xl/workbook.xml",
    name: /<(?:\w+:)?sheet\s(?![^<>]*state="(?:hidden|veryHidden)")[^<>]*?\bname="([^"]*)"/g,
  },
  ods: { part: "content.xml", name: /<table:table\s[^<>]*?table:name="([^"]*)"/g },
};

const ENTITIES: Record<string, string> = { amp: "&", quot: '"', apos: "'", lt: "<", gt: ">" };

/** The name of a workbook's only sheet. The document library names sheets only if there are several. */
export function onlySheetName(bytes: Uint8Array, format: string): string | undefined {
  const sheets = SHEETS[format];
  // An old .xls has the format xlsx too, and is no zip.
  if (!sheets || strFromU8(bytes.subarray(0, 2)) !== "PK") return undefined;
  const xml = unzipSync(bytes, { filter: ({ name }) => name === sheets.part })[sheets.part];
  const [first, second] = xml ? strFromU8(xml).matchAll(sheets.name) : [];
  if (second) return undefined;
  return first?.[1]?.replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity);
}
