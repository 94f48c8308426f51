// Two tools and a worker. To use them, add this to the config:
//
//   modules: [./example-module.mjs]
//
// Then ask "What time is it in Tokyo?" or "Find a meeting time for Berlin and New York tomorrow."
import { statfs } from "node:fs/promises";

export const tools = [
  {
    name: "world_clock",
    description: "Gives the local time in each of several time zones, now or at a given moment.",
    // The gateway checks each input against this schema before it calls `run`.
    inputSchema: {
      type: "object",
      properties: {
        zones: {
          type: "array",
          items: { type: "string" },
          description: "IANA names, such as Asia/Tokyo.",
        },
        at: { type: "string", description: "ISO 8601 with an offset. Default: now." },
      },
      required: ["zones"],
    },
    // It reads and changes nothing, so nobody is asked.
    approval: "allow",
    run({ zones, at }) {
      const moment = at ? new Date(at) : new Date();
      // What a tool throws goes to the model, which can then correct itself.
      if (Number.isNaN(moment.getTime())) throw new Error(`"${at}" is not an ISO 8601 time.`);
      const inZone = (timeZone) =>
        moment.toLocaleString("en-GB", { timeZone, dateStyle: "full", timeStyle: "short" });
      return zones.map((zone) => `${zone}: ${inZone(zone)}`).join("\n");
    },
  },
  {
    name: "disk_space",
    description: "Gives the size and free space of a disk on the gateway's machine.",
    inputSchema: {
      type: "object",
      properties: { path: { type: "string", description: "Any folder on the disk. Default: /" } },
    },
    // With no `approval`, each call shows Allow, Always and Deny in the chat.
    async run({ path = "/" }) {
      const { bsize, blocks, bavail } = await statfs(path);
      const gigabytes = (count) => Math.round((count * bsize) / 1e8) / 10;
      // A result that is not a string reaches the model as JSON.
      return { path, totalGB: gigabytes(blocks), freeGB: gigabytes(bavail) };
    },
  },
];

export const workers = [
  {
    name: "meeting_planner",
    // A worker sees only its input, so its description says what to put there.
    description: "Finds meeting times across time zones. Give it the places, date and length.",
    instructions:
      "Propose up to three times between 08:00 and 18:00 for everyone, or the nearest to that. " +
      "Check each with world_clock, and list it in every local time.",
    tools: ["world_clock"],
    effort: "low",
  },
];
