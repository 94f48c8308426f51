import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const hasFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere in the window. Dragged text is left to the browser. */
export function DropZone({ attach }: { attach(files: File[]): void }): VNode | null {
  const [isOver, setOver] = useState(false);
  const latest = useRef(attach);
  latest.current = attach;
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      name: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent) => void,
    ): void =>
      window.addEventListener(
        name,
        (event) => {
          if (!hasFiles(event)) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    on("dragover", () => setOver(true));
    on("dragleave", ({ relatedTarget }) => setOver(relatedTarget !== null));
    on("drop", ({ dataTransfer }) => {
      setOver(false);
      latest.current(Array.from(dataTransfer?.files ?? []));
    });
    return () => listening.abort();
  }, []);
  return isOver ? <div class="drop-zone">Drop to attach</div> : null;
}
