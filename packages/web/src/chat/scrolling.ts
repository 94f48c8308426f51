import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_PX = 60;

export interface Scrolling {
  ref: RefObject<HTMLDivElement | null>;
  atEnd: boolean;
  toEnd(): void;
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
      const { scrollTop: top, scrollHeight, clientHeight } = list;
      const isNear = scrollHeight - top - clientHeight < NEAR_PX;
      // Growth moves the end away too, and only going up means that the reader has left it.
      const follows = isNear || (seen.current.follows && top >= seen.current.top);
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
  return { ref, atEnd, toEnd };
}
