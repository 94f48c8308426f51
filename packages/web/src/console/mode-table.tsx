/** The reply modes of one channel or account, each with the choice that writes its key. */
import type { ModeKey, ModeRow, ModeSection } from "@forkline/gateway/views";
import { type ReplyToMode, reasonOf } from "@forkline/sdk";
import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { ActionButton, type Outcome, Told, usePoster } from "./parts/actions.tsx";
import { usePageOf } from "./parts/list.tsx";
import { counted, KeyPath } from "./parts/page.tsx";
import { type RowProps, useSteadyRows } from "./parts/steady-rows.ts";

const PAGE = 25;
const MODES: ReplyToMode[] = ["off", "first", "all"];

/** Null removes the key. */
export type ModeChoice = ReplyToMode | null;
/** Undefined while the file cannot be written. */
type Write = ((at: ModeKey, mode: ModeChoice) => Promise<void>) | undefined;

const failureOf = (saving: Promise<void> | undefined): Promise<Outcome | undefined> | undefined =>
  saving?.then(
    () => undefined,
    (error: unknown) => ({ text: reasonOf(error), isError: true }),
  );

const modeOptions = MODES.map((mode) => <option key={mode}>{mode}</option>);

function Row({ row, isGone, write }: Omit<RowProps<ModeRow>, "keep"> & { write: Write }): VNode {
  const { at, key, chatName, replyToMode, source, chosenIn } = row;
  const written = isGone ? "" : (row.written ?? "");
  const [chosen, setChosen] = useState(written);
  useEffect(() => setChosen(written), [written]);
  const [failure, setFailure] = useState<Outcome>();
  const clearing = usePoster("modes");
  async function choose(value: string): Promise<void> {
    setChosen(value);
    const failed = await failureOf(write?.(at, (value || null) as ModeChoice));
    setFailure(failed);
    if (failed) setChosen(written);
  }
  // Without a key, a plugin has a default for each chat type and none for all of them.
  const isUnset = isGone || (!at.chatType && !at.chatId && !source.startsWith("channels."));
  return (
    <tr data-row>
      <td>
        {at.chatId === undefined ? (
          (at.chatType ?? "every chat")
        ) : (
          <>
            {chatName} <small class="muted">chat {at.chatId}</small>
          </>
        )}
      </td>
      <td>{!isUnset && <span class={`tag mode-${replyToMode}`}>{replyToMode}</span>}</td>
      <td class="muted">
        {isUnset ? "as its chat type says" : <KeyPath path={source} />}{" "}
        {chosenIn && !isGone && (
          <ActionButton
            disabled={clearing.isBusy}
            onPress={() => clearing.post(`chats/${encodeURIComponent(chosenIn)}/clear-mode`)}
          >
            Clear
          </ActionButton>
        )}
        <Told outcome={failure ?? clearing.outcome} />
      </td>
      <td>
        <select
          aria-label={key}
          title={key}
          disabled={!write}
          value={chosen}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">not set</option>
          {modeOptions}
        </select>
      </td>
    </tr>
  );
}

function OtherChat({ section, write }: { section: ModeSection; write: Write }): VNode {
  const listId = useId();
  const [outcome, setOutcome] = useState<Outcome>();
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const fields = new FormData(form);
    const at = { ...section.at, chatId: String(fields.get("chat")) };
    const failed = await failureOf(write?.(at, fields.get("mode") as ReplyToMode));
    setOutcome(failed);
    if (!failed) form.reset();
  }
  return (
    <form class="controls" onSubmit={submit}>
      <input
        class="field"
        name="chat"
        list={listId}
        required
        autocomplete="off"
        aria-label="Another chat"
        placeholder="Another chat: pick one, or type its id"
      />
      <datalist id={listId}>
        {section.otherChats.map(({ chatId, chatName }) => (
          <option key={chatId} value={chatId} label={chatName} />
        ))}
      </datalist>
      <select name="mode" aria-label="Its mode">
        {modeOptions}
      </select>
      <button type="submit" class="button">
        Set
      </button>
      <Told outcome={outcome} />
    </form>
  );
}

interface Props {
  section: ModeSection;
  /** True for the web chat, which is one direct chat. */
  directOnly: boolean;
  write: Write;
}

export function ModeTable({ section, directOnly, write }: Props): VNode {
  const general = section.general.filter(
    ({ at }) => !directOnly || (at.chatType ?? "direct") === "direct",
  );
  const page = usePageOf(section.chats, PAGE);
  const { rows, heldBack, handlers } = useSteadyRows(
    [...general, ...page.rows],
    ({ key }) => key,
    page.query,
  );
  return (
    <section class="card modes" aria-label={section.title} {...handlers}>
      <table>
        <thead>
          <tr>
            <th>{section.title}</th>
            <th>Mode</th>
            <th>Set by</th>
            <th>In the file</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, row, isGone }) => (
            <Row key={key} {...{ row, isGone, write }} />
          ))}
        </tbody>
      </table>
      <footer>
        {write && !directOnly && <OtherChat section={section} write={write} />}
        {heldBack > 0 && <span class="note warning">{counted(heldBack, "new row")}</span>}
        {section.chats.length > PAGE && (
          <span class="note">{counted(section.chats.length, "chat")}</span>
        )}
        {page.pager}
      </footer>
    </section>
  );
}
