import type { ModeKey, ModesView, SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useData, useLive } from "../gateway/live.ts";
import { NO_CHANNEL } from "./accounts.tsx";
import { ModeSamples } from "./mode-samples.tsx";
import { type ModeChoice, ModeTable } from "./mode-table.tsx";
import { Page } from "./parts/page.tsx";

/** Writes choices one after another. The page's own writes do not count as a changed file. */
function useModeWriter(shownVersion = ""): (at: ModeKey, mode: ModeChoice) => Promise<void> {
  const live = useLive();
  const writes = useMemo(
    () => ({ latest: Promise.resolve(), ledTo: new Map<string, string>() }),
    [],
  );
  const latestOf = (version: string): string => {
    const next = writes.ledTo.get(version) ?? version;
    return next === version ? version : latestOf(next);
  };
  return (at, mode) => {
    const write = writes.latest.then(async () => {
      const version = latestOf(shownVersion);
      const saved = await live.api.post<{ version: string }>("modes", { ...at, mode, version });
      writes.ledTo.set(version, saved.version);
    });
    writes.latest = write.catch(() => {}).then(() => live.changed("modes"));
    return write;
  };
}

export function Modes({ session }: { session: SessionView }): VNode {
  const loaded = useData<ModesView>("modes", "modes");
  const write = useModeWriter(loaded.data?.version);
  return (
    <Page
      loaded={loaded}
      intro={
        <>
          Which parts of an answer are replies. A choice here is written into the config file, and
          applies at once. <code>/threading</code> in a chat overrides it.
        </>
      }
    >
      {({ sections, locked }) =>
        sections.length === 0 ? (
          NO_CHANNEL
        ) : (
          <>
            <ModeSamples />
            <div>
              <h2>In force</h2>
              {locked && <p class="problem warning">Modes cannot be set here. {locked}</p>}
            </div>
            {sections.map((section) => (
              <ModeTable
                key={section.title}
                section={section}
                directOnly={section.title === session.chat?.account}
                write={locked ? undefined : write}
              />
            ))}
          </>
        )
      }
    </Page>
  );
}
