/** A file of a message or of the draft. */
import type { FileView } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Api } from "../gateway/api.ts";
import { Icon, IconButton } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";
import { hasPreview, Preview } from "./preview.tsx";
import { formatSize } from "./text.ts";
import { type Attached, blobOf } from "./uploads.ts";

/** A larger file is fetched only when it is asked for. */
const PREVIEW_BYTES = 20 * 1024 * 1024;
/** How long a download's address stays valid, for a browser that first asks where to save. */
const SAVING_MS = 60_000;

/** The blob has the gateway's type for downloads, so its address opens no page. */
function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

function Label({ name, size }: Pick<FileView, "name" | "size">): VNode {
  return (
    <>
      <bdi>{name}</bdi>
      {size > 0 && <span class="muted">{formatSize(size)}</span>}
    </>
  );
}

export function MessageFile({ file, api }: { file: FileView; api: Api }): VNode {
  const { name, mediaType, size, path, leftOut } = file;
  const element = useRef<HTMLLIElement>(null);
  const [blob, setBlob] = useState<Blob>();
  const [problem, setProblem] = useState<string>();
  const isPreviewed = path !== undefined && hasPreview(mediaType) && size <= PREVIEW_BYTES;

  async function fetchFile(): Promise<Blob | undefined> {
    try {
      const loaded = await api.blob(path ?? "");
      setProblem(undefined);
      if (isPreviewed) setBlob(loaded);
      return loaded;
    } catch (error) {
      setProblem(`${name} could not be loaded. ${reasonOf(error)}`);
      return undefined;
    }
  }

  async function download(): Promise<void> {
    const loaded = blob ?? (await fetchFile());
    if (loaded) save(loaded, name);
  }

  useEffect(() => {
    if (!isPreviewed || !element.current) return;
    const watcher = new IntersectionObserver(
      (seen) => {
        if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
        watcher.disconnect();
        void fetchFile();
      },
      { root: element.current.closest(".scrolls"), rootMargin: "100%" },
    );
    watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);

  return (
    <li ref={element} class={leftOut ? "left-out" : undefined}>
      {blob && <Preview {...{ blob, name, mediaType }} />}
      {path ? (
        <button type="button" class="file" aria-label={`Download ${name}`} onClick={download}>
          <Icon name="download" />
          <Label {...file} />
        </button>
      ) : (
        <span class="file">
          <Icon name="file" />
          <Label {...file} />
        </span>
      )}
      {leftOut && <p>Left out: it {leftOut}</p>}
      <Problem text={problem} />
    </li>
  );
}

export function DraftFile({ file, remove }: { file: Attached; remove(): void }): VNode {
  const { name, mediaType } = file;
  const [loaded, setLoaded] = useState<Blob | string>();
  useEffect(() => void blobOf(file).catch(reasonOf).then(setLoaded), [file.id]);
  return (
    <li>
      {loaded instanceof Blob && hasPreview(mediaType) && (
        <Preview blob={loaded} {...{ name, mediaType }} />
      )}
      <span class="file">
        <Label {...file} />
        <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />
      </span>
      {typeof loaded === "string" && <Problem text={loaded} />}
    </li>
  );
}
