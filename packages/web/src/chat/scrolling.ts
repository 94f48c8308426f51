import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_PX = 60;

const isNearEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean =>
  scrollHeight - scrollTop - clientHeight < NEAR_PX;

export interface Scrolling {
  ref: RefObject<HTMLDivElement | null>;
  atEnd: boolean;
  toEnd(): void;
  /** Shows an element of the list, and stays there. Returns false if there is none. */
  scrollTo(element: HTMLElement | null): boolean;
}

/**
 * Follows the end of a growing list until the reader scrolls away from it. When `firstId` changes,
 * earlier items have come in above, and what was in sight stays there.
 */
export function useScrolling(firstId: string | undefined): Scrolling {
  const ref = useRef<HTMLDivElement>(null);
  const seen = useRef({ follows: true, top: 0, height: 0, firstId });
  const [atEnd, setAtEnd] = useState(true);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const keepEnd = (): void => {
      if (seen.current.follows) list.scrollTop = list.scrollHeight;
    };
    const onScroll = (): void => {
      const top = list.scrollTop;
      // Growth moves the end away too, and only going up means that the reader has left it.
      const follows = isNearEnd(list) || (seen.current.follows && top >= seen.current.top);
      Object.assign(seen.current, { follows, top });
      setAtEnd(follows);
    };
    const sizes = new ResizeObserver(keepEnd);
    // The content is watched too, since a picture grows when it has loaded.
    for (const element of [list, ...Array.from(list.children)]) sizes.observe(element);
    list.addEventListener("scroll", onScroll);
    return () => sizes.disconnect();
  }, []);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const { follows, height } = seen.current;
    if (follows) list.scrollTop = list.scrollHeight;
    else if (firstId !== seen.current.firstId) list.scrollTop += list.scrollHeight - height;
    Object.assign(seen.current, { firstId, height: list.scrollHeight, top: list.scrollTop });
  });

  const toEnd = (): void => {
    seen.current.follows = true;
    ref.current?.scrollTo({ top: ref.current.scrollHeight });
  };
  const scrollTo = (element: HTMLElement | null): boolean => {
    const list = ref.current;
    if (!element || !list) return false;
    element.scrollIntoView({
      block: element.offsetHeight > list.clientHeight ? "start" : "center",
    });
    element.focus({ preventScroll: true });
    Object.assign(seen.current, { follows: isNearEnd(list), top: list.scrollTop });
    setAtEnd(seen.current.follows);
    return true;
  };
  return { ref, atEnd, toEnd, scrollTo };
}
