import { useEffect, useState } from "preact/hooks";

const steps = (): string[] =>
  location.hash.startsWith("#/") ? location.hash.slice(2).split("/") : [];

/** The steps of the address's fragment, such as `["read", id]`. */
export function useRoute(): string[] {
  const [route, setRoute] = useState(steps);
  useEffect(() => {
    const follow = (): void => setRoute(steps());
    window.addEventListener("hashchange", follow);
    return () => window.removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export const CHAT_PAGE = "#/chat";

/** A conversation's page. `target` is an entry or a message to scroll to. */
export const readerPage = (conversationId: string, target?: string): string =>
  `#/read/${conversationId}${target ? `/${target}` : ""}`;
