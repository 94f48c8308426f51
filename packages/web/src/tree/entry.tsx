import type { EntryView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { IconButton } from "../parts/icons.tsx";
import { CopyButton, Markdown } from "../parts/markdown.tsx";
import { Files, Time } from "../parts/page.tsx";
import { readerPage } from "../route.ts";

function Detail({ summary, text }: { summary: string; text: string }): VNode {
  return (
    <details class="detail">
      <summary>{summary}</summary>
      <pre>{text}</pre>
    </details>
  );
}

interface Props {
  entry: EntryView;
  assistant: string;
  branch: (() => void) | undefined;
}

export function Entry({ entry, assistant, branch }: Props): VNode {
  const { kind, text, at, speaker, files, calls = [], isError, continuesIn = "" } = entry;
  if (kind === "result")
    return <Detail summary={isError ? "Tool error" : "Tool result"} text={text} />;
  if (kind === "marker") {
    return (
      <p class="divider">
        <a href={readerPage(continuesIn)}>{text}</a>
      </p>
    );
  }
  if (kind === "compaction") {
    return (
      <section class="card summary">
        <h2>Compacted into this summary</h2>
        <Markdown text={text} literal={entry.literal} />
      </section>
    );
  }
  return (
    <article
      class={`message ${kind === "user" ? "person" : "assistant"}`}
      aria-label={speaker ?? assistant}
    >
      <div class="body">
        {kind === "user" ? text : <Markdown text={text} literal={entry.literal} />}
        <Files names={files} />
      </div>
      {calls.map(({ name, input }, index) => (
        <Detail key={index} summary={`Called ${name}`} text={input} />
      ))}
      <footer class="shown">
        {branch && <IconButton icon="branch" label="Branch from here" onClick={branch} />}
        <CopyButton text={text} />
        {speaker} <Time at={at} />
      </footer>
    </article>
  );
}
