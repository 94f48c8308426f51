/** Mentions that notify. A `text_mention` names a person by id, so they need no username. */
import type { Mentioned, Rendered } from "@forkline/sdk";
import { type Entity, entitiesOf, sizeOf } from "./entities.ts";

export function mention(people: Mentioned[], content: Rendered): Rendered {
  let line = "";
  const mentions: Entity[] = [];
  for (const { id, name } of people.filter((person) => /^\d+$/.test(person.id))) {
    const user = { id: Number(id), is_bot: false, first_name: name };
    mentions.push({ type: "text_mention", user, offset: line.length, length: name.length });
    line += `${name} `;
  }
  const text = `${line.replace(/ $/, "\n")}${content.text}`.trimEnd();
  const moved = entitiesOf(content).map((each) => ({ ...each, offset: each.offset + line.length }));
  const entities = [...mentions, ...moved];
  return { text, size: sizeOf(text, entities), extra: { entities } };
}
