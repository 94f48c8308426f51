import { VARIABLE } from "./platforms.ts";
import type { Note, SourceKey } from "./source-key.ts";

export type ReadToken = (token: SourceKey, usualName: string) => string;

/** Gives each token as a `${NAME}`. A name that it makes up is one that `source` does not use. */
export function tokenReader(source: string, note: Note): ReadToken {
  const taken = new Set(source.match(/(?<=\$\{|\bid["']?\s*:\s*["'])\w+/g));
  return (token, usualName) => {
    if (token.text && VARIABLE.test(token.text)) return token.text;
    const [origin, id] = ["source", "id", "provider"].map((key) => token.at(key).text);
    if (origin === "env" && VARIABLE.test(`\${${id}}`)) return `\${${id}}`;

    let name = usualName;
    for (let count = 2; taken.has(name); count++) name = `${usualName}_${count}`;
    taken.add(name);
    const state = token.isSet ? "is not copied" : "is not in the file";
    note(token, `${state}. Set ${name} in the environment, or in a .env file beside the config.`);
    return `\${${name}}`;
  };
}
