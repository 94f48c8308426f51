/** Data that stays current: the gateway says what has changed, and only that is read again. */
import type { Topic } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Api } from "./api.ts";
import { Line } from "./line.ts";

const PING_EVERY_MS = 4000;
/** A gateway that is frozen or cut off closes no socket, and is known by this many unanswered pings. */
const MOST_UNANSWERED = 2;

export class Live {
  readonly api: Api;
  readonly #watchers = new Set<{ topic: Topic; read(): void }>();

  constructor(api: Api) {
    this.api = api;
  }

  /** Listens while the tab is shown, and catches up when it is shown again. Gives the way to stop. */
  start(connected: (is: boolean) => void): () => void {
    let line: Line<Topic[]> | undefined;
    let unanswered = 0;
    const follow = (): void => {
      line?.close();
      unanswered = 0;
      if (document.hidden) return;
      line = new Line<Topic[]>(this.api, "api/events", {
        opened: () => {
          connected(true);
          for (const { read } of this.#watchers) read();
        },
        frame: (topics) => {
          unanswered = 0;
          this.changed(...topics);
        },
        closed: () => {
          unanswered = 0;
          connected(false);
        },
      });
    };
    const pinging = setInterval(
      () => (unanswered++ < MOST_UNANSWERED ? line?.send("ping") : line?.drop()),
      PING_EVERY_MS,
    );
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      clearInterval(pinging);
      document.removeEventListener("visibilitychange", follow);
      line?.close();
    };
  }

  changed(...topics: Topic[]): void {
    for (const { topic, read } of this.#watchers) if (topics.includes(topic)) read();
  }

  watch(topic: Topic, read: () => void): () => void {
    const watcher = { topic, read };
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }
}

export const LiveContext = createContext<Live | undefined>(undefined);

/** False while the gateway cannot be reached, so that what a page shows may be out of date. */
export const ConnectedContext = createContext(true);

export function useLive(): Live {
  const live = useContext(LiveContext);
  if (!live) throw new Error("This view needs a LiveContext above it");
  return live;
}

export interface Loaded<T> {
  data?: T;
  /** Where `data` was read. After a change of the path, the old data stays until the new has come. */
  path?: string;
  error?: string;
}

/** Reads a path now and after each change of its topic, one request at a time. */
export function useData<T>(path: string | undefined, topic: Topic): Loaded<T> {
  const live = useLive();
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    if (path === undefined) return;
    let state: "idle" | "reading" | "stale" | "gone" = "idle";
    const settle = (next: Loaded<T>): void => {
      if (state === "gone") return;
      setLoaded(({ data, path }) => ({ data, path, ...next }));
      const again = state === "stale";
      state = "idle";
      if (again) read();
    };
    const read = (): void => {
      state = state === "idle" ? "reading" : "stale";
      if (state === "stale") return;
      live.api.get<T>(path).then(
        (data) => settle({ data, path }),
        (error: unknown) => settle({ error: reasonOf(error) }),
      );
    };
    read();
    const stop = live.watch(topic, read);
    return () => {
      state = "gone";
      stop();
    };
  }, [live, path, topic]);
  return loaded;
}

/** For a button that posts to the gateway. `run` says whether it worked. */
export function useAction(topic: Topic): {
  run(path: string, body?: object): Promise<boolean>;
  error?: string;
  dismissError(): void;
} {
  const live = useLive();
  const [error, setError] = useState<string>();
  async function run(path: string, body?: object): Promise<boolean> {
    const failure = await live.api.post(path, body).then(() => undefined, reasonOf);
    setError(failure);
    live.changed(topic);
    return failure === undefined;
  }
  return { run, error, dismissError: () => setError(undefined) };
}
