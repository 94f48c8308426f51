import { reasonOf } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";

const NEEDS_HTTPS = "Browsers record only on localhost or over HTTPS.";

/** Records until the recorder is stopped, and then lets go of the microphone. */
async function record(done: (file: File) => void): Promise<MediaRecorder> {
  if (!navigator.mediaDevices) throw new Error(NEEDS_HTTPS);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  recorder.ondataavailable = ({ data }) => {
    for (const track of stream.getTracks()) track.stop();
    const [type = "", container = "webm"] = /^audio\/(\w+)/.exec(data.type) ?? [];
    const name = `recording.${container === "mp4" ? "m4a" : container}`;
    if (data.size > 0) done(new File([data], name, { type }));
  };
  recorder.start();
  return recorder;
}

interface Props {
  recorded(file: File): void;
  failed(problem: string): void;
}

/** Leaving the page ends a recording, which then waits in the draft like any other. */
export function Recorder({ recorded, failed }: Props): VNode {
  const recording = useRef<Promise<MediaRecorder | undefined>>(undefined);
  const [seconds, setSeconds] = useState<number>();
  const isRecording = seconds !== undefined;

  function stop(): void {
    void recording.current?.then((recorder) => recorder?.stop());
    recording.current = undefined;
    setSeconds(undefined);
  }

  async function start(): Promise<void> {
    const starting = record((file) => {
      stop();
      recorded(file);
    }).catch((error: unknown) => void failed(`The microphone cannot be used. ${reasonOf(error)}`));
    recording.current = starting;
    const recorder = await starting;
    if (recording.current !== starting) return;
    if (recorder) setSeconds(0);
    else stop();
  }

  useEffect(() => stop, []);
  useEffect(() => {
    if (!isRecording) return;
    const timer = setInterval(() => setSeconds((past = 0) => past + 1), 1000);
    return () => clearInterval(timer);
  }, [isRecording]);

  return (
    <>
      {isRecording && (
        <span class="recording" role="timer">
          {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
        </span>
      )}
      <IconButton
        icon={isRecording ? "check" : "microphone"}
        label={isRecording ? "Finish recording" : "Record"}
        onClick={() => (recording.current ? stop() : start())}
      />
    </>
  );
}
