import type { Context } from "./channel.ts";
import type { SourceKey } from "./source-key.ts";
import { escapeText, readPublic, variableName } from "./text.ts";

const SOUNDS_SECRET = /token|secret|passw|key|auth|bearer/i;
/** A variable, alone or behind a scheme such as Bearer. */
const HOLDS_ONLY_VARIABLE = /^(\w+ )?\$\{[A-Z_][A-Z\d_]*\}$/;

/** Translates `mcp.servers`. Values that may be secrets become variables. */
export function importMcpServers(root: SourceKey, context: Context): Map<string, object> {
  const servers = new Map<string, object>();
  for (const [name, server] of root.find("mcp.servers")?.entries() ?? []) {
    const obstacle = obstacleTo(name, server);
    if (obstacle) context.note(server.skip(), `is left out, since ${obstacle}.`);
    else servers.set(name, importServer(name, server, context));
  }
  return servers;
}

function obstacleTo(name: string, server: SourceKey): string | undefined {
  if (!/^[\w-]{1,64}$/.test(name) || name in Object.prototype) {
    return "a server's name is made of letters, digits, - and _";
  }
  if (server.at("enabled").value === false) return "it is disabled";
  if (server.at("command").text) return undefined;
  if (!/^(https?:|\$\{)/i.test(server.at("url").text ?? "")) return "it has no command or url";
  const isSse = server.at("transport").text === "sse";
  return isSse ? "Forkline speaks Streamable HTTP, not SSE" : undefined;
}

function importServer(name: string, server: SourceKey, { readToken, note }: Context): object {
  const hide = (key: SourceKey, ...variable: string[]): unknown =>
    typeof key.value === "boolean" || HOLDS_ONLY_VARIABLE.test(key.text ?? "")
      ? key.value
      : readToken(key, variableName(name, ...variable));
  /** Nothing says which of a server's variables and headers are secret, so none is copied. */
  const hideAll = (key: string): object | undefined => {
    const entries = server.at(key).entries();
    const hidden = entries.map(([one, value]) => [one, hide(value, one)]);
    return hidden.length > 0 ? Object.fromEntries(hidden) : undefined;
  };

  const command = server.at("command").text;
  if (!command) {
    if (server.at("auth").text === "oauth") {
      note(server.at("auth"), `needs a new sign-in. Run: forkline mcp login ${name}`);
    }
    const url = readPublic(server.at("url"), variableName(name, "URL"), readToken);
    return { url, headers: hideAll("headers") };
  }
  const args = server.at("args").items();
  const carried = args.map((arg, index) => {
    const [text = "", before = ""] = [arg.text, args[index - 1]?.text];
    const label = /^([^=:]*)[=:]./.exec(text)?.[1] ?? "";
    const followsFlag = /^-[^=]*$/.test(before) && SOUNDS_SECRET.test(before);
    return followsFlag || SOUNDS_SECRET.test(label)
      ? hide(arg, "ARG", `${index + 1}`)
      : (readPublic(arg, variableName(name, "ARG", `${index + 1}`), readToken) ?? "");
  });
  const cwd = server.find("cwd", "workingDirectory")?.text;
  return {
    command: escapeText(command),
    args: carried.length > 0 ? carried : undefined,
    env: hideAll("env"),
    cwd: cwd && escapeText(cwd),
  };
}
