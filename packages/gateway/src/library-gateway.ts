/** A running gateway as a program sees it. */
import { DEFAULT_ASSISTANT, newId, suggest, unreachable } from "@forkline/core";
import type { LibraryEvents } from "./library-events.ts";
import type { Gateway } from "./library-types.ts";
import { checkOutgoing } from "./outgoing.ts";
import type { Gateway as Running } from "./running.ts";

function checkNames(given: string[], known: string[], section: string): void {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new Error(`"${unknown}" is not under ${section}. ${suggest(String(unknown), known)}`);
}

export function forLibrary(running: Running, events: LibraryEvents): Gateway {
  const { engine, config, url, link } = running;
  let isStopped = false;
  const checked = (to: unknown, text: unknown, what: string): string => {
    if (isStopped) throw new Error("The gateway has been stopped.");
    const result = checkOutgoing(config(), to, text, what);
    if (result.problem !== undefined) throw new Error(result.problem);
    return result.to;
  };
  return {
    url,
    link,
    async send(to, text) {
      const input = { id: newId(), to: checked(to, text, "text"), text };
      const { problem } = await engine.runEffect({ kind: "send", input });
      if (problem) throw new Error(problem);
    },
    async runJob(options) {
      const to = checked(options?.to, options?.prompt, "prompt");
      const { prompt, name = prompt, assistant, isolated = true, quiet = false } = options;
      const { people, assistants } = config().core;
      const notify = [options.notify ?? []].flat();
      checkNames(notify, Object.keys(people), "people");
      checkNames(
        [assistant ?? []].flat(),
        [DEFAULT_ASSISTANT, ...Object.keys(assistants)],
        "assistants",
      );
      const conversationId = newId();
      const job = { prompt, to, assistant, isolated, quiet, notify };
      if (!(await engine.runJob(name, job, conversationId))) throw new Error(unreachable(to));
      return { conversationId };
    },
    on: (event, listener) => events.on(event, listener),
    stop() {
      isStopped = true;
      return running.stop();
    },
  };
}
