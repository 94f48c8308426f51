/** A picture or a player for a file that the browser can show. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const LONGEST_SIDE_PX = 1600;

/** An SVG is left out, since it is a document. */
export const hasPreview = (mediaType: string): boolean =>
  /^(image\/(?!svg)|audio\/|video\/)/.test(mediaType);

interface Props {
  blob: Blob;
  name: string;
  mediaType: string;
}

/** Draws the pixels, so the file gets no address that could be opened as a page. */
function Picture({ blob, name }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  const [isLarge, setLarge] = useState(false);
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
  return (
    <button
      type="button"
      class="picture"
      title="Enlarge"
      aria-pressed={isLarge}
      hidden={!isDrawn}
      onClick={() => setLarge(!isLarge)}
    >
      <canvas ref={canvas} role="img" aria-label={name} />
    </button>
  );
}

/** The address has a type of audio or video, whatever the file claims, and so opens no page. */
function Player({ blob, name, mediaType }: Props): VNode | null {
  const [address, setAddress] = useState<string>();
  const [hasFailed, setFailed] = useState(false);
  const Tag = mediaType.startsWith("video/") ? "video" : "audio";
  useEffect(() => {
    const type = /^\w+\/[\w.-]+/.exec(mediaType)?.[0] ?? `${Tag}/mpeg`;
    const url = URL.createObjectURL(new Blob([blob], { type }));
    setAddress(url);
    return () => URL.revokeObjectURL(url);
  }, [blob]);
  if (hasFailed) return null;
  return <Tag controls src={address} aria-label={name} onError={() => setFailed(true)} />;
}

export const Preview = (props: Props): VNode =>
  props.mediaType.startsWith("image/") ? <Picture {...props} /> : <Player {...props} />;
