/** A file from the assistant: a picture or a player where the browser can show it, and a download. */
import { type OutboundFile, reasonOf } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";

/** A larger file is fetched only when it is asked for. */
const PREVIEW_BYTES = 20_000_000;
const LONGEST_SIDE_PX = 1600;
/** How long a download's address stays valid, for a browser that first asks where to save. */
const SAVING_MS = 60_000;

function sizeOf(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Draws the pixels, so the file gets no address that could be opened as a page. */
function Picture({ blob, name }: { blob: Blob; name: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  useEffect(() => {
    const draw = (bitmap: ImageBitmap): void => {
      const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(bitmap.width, bitmap.height));
      const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
      if (canvas.current) Object.assign(canvas.current, { width, height });
      canvas.current?.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
      bitmap.close();
      setDrawn(true);
    };
    // A picture that the browser cannot decode is left as a download.
    createImageBitmap(blob).then(draw, () => setDrawn(false));
  }, [blob]);
  return <canvas ref={canvas} role="img" aria-label={name} hidden={!isDrawn} />;
}

function Player({ blob, name }: { blob: Blob; name: string }): VNode {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const url = URL.createObjectURL(blob);
    setAddress(url);
    return () => URL.revokeObjectURL(url);
  }, [blob]);
  // biome-ignore lint/a11y/useMediaCaption: the words of a spoken answer are in the chat as text
  return <audio controls src={address} aria-label={name} />;
}

/** The blob has the gateway's type for downloads, or an audio type, so its address opens no page. */
function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

export function SentFile({ file, load }: { file: OutboundFile; load(): Promise<Blob> }): VNode {
  const { name, mediaType, size, showAs } = file;
  const [blob, setBlob] = useState<Blob>();
  const [problem, setProblem] = useState<string>();
  const audioType = /^audio\/[\w.-]+/.exec(mediaType)?.[0];
  const hasPreview = (showAs === "image" || audioType !== undefined) && size <= PREVIEW_BYTES;

  async function fetchFile(): Promise<Blob | undefined> {
    try {
      const loaded = await load();
      setProblem(undefined);
      if (hasPreview) setBlob(audioType ? new Blob([loaded], { type: audioType }) : loaded);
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

  useEffect(() => void (hasPreview && fetchFile()), []);
  const Preview = audioType ? Player : Picture;
  return (
    <div class="sent-file">
      {blob && <Preview blob={blob} name={name} />}
      <button type="button" class="button" aria-label={`Download ${name}`} onClick={download}>
        <Icon name="download" />
        <bdi>{name}</bdi>
        <span class="muted">{sizeOf(size)}</span>
      </button>
      <Problem text={problem} />
    </div>
  );
}
