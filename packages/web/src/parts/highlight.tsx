/** Colours code. This module and its grammars load with the first code block that names a language. */
import type { ComponentChildren } from "preact";
import { refractor } from "refractor";
import docker from "refractor/docker";
import jsx from "refractor/jsx";
import powershell from "refractor/powershell";
import toml from "refractor/toml";
import tsx from "refractor/tsx";

type Token = ReturnType<typeof refractor.highlight>["children"][number];

for (const grammar of [docker, jsx, powershell, toml, tsx]) refractor.register(grammar);

function show(token: Token): ComponentChildren {
  if (token.type !== "element") return "value" in token ? token.value : null;
  // A token's kinds, such as `tag` or `table`, must not be taken for the app's own classes.
  return (
    <span data-token={[token.properties.className].flat().join(" ")}>
      {token.children.map(show)}
    </span>
  );
}

export function highlight(code: string, language: string): ComponentChildren {
  const name = language.toLowerCase();
  return refractor.listLanguages().includes(name)
    ? refractor.highlight(code, name).children.map(show)
    : code;
}
