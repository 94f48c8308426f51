// Writes the config's JSON Schema, for editors: npx tsx scripts/write-schema.ts [file]
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { channelSchema } from "../packages/gateway/src/config/channel-schema.ts";
import { configSchema } from "../packages/gateway/src/config/schema.ts";
import { hints } from "../packages/gateway/src/config/values.ts";
import {
  BUNDLED_CHANNELS,
  loadBundledPlugin,
  RESERVED_NAMES,
} from "../packages/gateway/src/plugins/bundled.ts";

type Node = z.core.JSONSchema.JSONSchema;

const VARIABLE = { $ref: "#/definitions/variable" };

/** The loader reads every scalar as text, so the types that an editor sees come from the hints. */
function applyHint(schema: z.core.$ZodType, node: Record<string, unknown>): void {
  const { description, accepts } = hints.get(schema) ?? {};
  if (description) node.description = description;
  if (accepts) {
    delete node.type;
    const takesText = [accepts.type].flat().includes("string");
    Object.assign(node, takesText ? accepts : { anyOf: [accepts, VARIABLE] });
  }
  if (node.type === "object") node.type = ["object", "null"];
  if (node.type === "array") node.type = ["array", "string", "null"];
}

function toJson(schema: z.ZodMiniType): Node {
  const { $schema: _draft, ...node } = z.toJSONSchema(schema, {
    target: "draft-07",
    io: "input",
    // A key with several forms is read by a function, and its hint lists them.
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => applyHint(zodSchema, jsonSchema),
  });
  return node;
}

function child(node: Node, key: string): Node {
  return node.properties?.[key] as Node;
}

const accountOf = (channel: Node): Node => child(channel, "accounts").additionalProperties as Node;

const common = toJson(channelSchema());
const { accounts: _accounts, ...commonKeys } = common.properties ?? {};

/** Points at the keys that all channels share, so that the file says them once. */
function shareKeys(channel: Node): Node {
  for (const { properties = {} } of [channel, accountOf(channel)]) {
    for (const key of Object.keys(commonKeys).filter((name) => name in properties)) {
      properties[key] = { $ref: `#/definitions/${key}` };
    }
  }
  return channel;
}

const root = toJson(configSchema);
const channels = child(root, "channels");
channels.properties = {};
for (const name of BUNDLED_CHANNELS) {
  const { settings } = await loadBundledPlugin(name);
  const bundled = shareKeys(toJson(channelSchema(settings)));
  // A config may have had an outside plugin under this name before Forkline bundled one.
  const outside = {
    allOf: [{ $ref: "#/properties/channels/additionalProperties" }],
    required: ["plugin"],
  };
  channels.properties[name] = RESERVED_NAMES.includes(name)
    ? bundled
    : { anyOf: [bundled, outside] };
}
// Only an outside plugin itself knows its further keys.
common.additionalProperties = true;
accountOf(common).additionalProperties = true;
channels.additionalProperties = shareKeys(common);

const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Forkline config",
  ...root,
  patternProperties: { "^x-": {} },
  definitions: { variable: { type: "string", pattern: "\\$\\{" }, ...commonKeys },
};
const file = process.argv[2] ?? new URL("../config/forkline.schema.json", import.meta.url);
writeFileSync(file, `${JSON.stringify(schema, null, 2)}\n`);
