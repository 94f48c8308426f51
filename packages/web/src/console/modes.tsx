import type { AccountView, SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Icon } from "../parts/icons.tsx";
import { Empty, Page } from "../parts/page.tsx";

const STYLES = {
  quote: "a reply quotes the question",
  thread: "a reply goes into a thread under the question",
  none: "there are no replies, so the mode changes nothing",
};

/** The gateway has run this turn through the account's own reply filter. */
function Sample({
  sample,
  style,
}: {
  sample: AccountView["samples"][number];
  style: AccountView["style"];
}): VNode {
  return (
    <figure class="card sample" aria-label={`Mode ${sample.mode}`}>
      <figcaption>
        <span class={`tag mode-${sample.mode}`}>{sample.mode}</span>
      </figcaption>
      <p class="asked">Your question</p>
      {sample.parts.map(({ part, isReply }) => (
        <p key={part} class={isReply ? `as-${style}` : undefined}>
          {isReply && (
            <small>
              <Icon name="reply" /> {style === "quote" ? "Your question" : "In the thread"}
            </small>
          )}
          {part}
        </p>
      ))}
    </figure>
  );
}

function InForce({ account, directOnly }: { account: AccountView; directOnly: boolean }): VNode {
  const rows = [
    ...account.modes
      .filter(({ chatType }) => !directOnly || chatType === "direct")
      .map((mode) => ({ ...mode, where: mode.chatType })),
    ...account.chats.map((mode) => ({ ...mode, where: `chat ${mode.chatId}` })),
  ];
  return (
    <section class="card wide" aria-label={account.key}>
      <table class="modes">
        <thead>
          <tr>
            <th>{account.key}</th>
            <th>Mode</th>
            <th>Set by</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ where, replyToMode, source }) => (
            <tr key={where}>
              <td>{where}</td>
              <td>
                <span class={`tag mode-${replyToMode}`}>{replyToMode}</span>
              </td>
              <td class="muted">{source}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Modes({ session }: { session: SessionView }): VNode {
  const [chosen, choose] = useState<string>();
  const loaded = useData<AccountView[]>("accounts", "accounts");
  const shown = loaded.data?.find(({ key }) => key === chosen) ?? loaded.data?.[0];
  return (
    <Page
      loaded={loaded}
      intro={
        <>
          Which parts of an answer are replies. Set <code>replyToMode</code> in the config, where it
          applies on saving, or type <code>/threading</code> in a chat.
        </>
      }
    >
      {(accounts) =>
        shown ? (
          <>
            <h2>What each mode looks like</h2>
            <p>
              On{" "}
              <select
                aria-label="Account"
                value={shown.key}
                onChange={(event) => choose(event.currentTarget.value)}
              >
                {accounts.map(({ key }) => (
                  <option key={key}>{key}</option>
                ))}
              </select>{" "}
              {STYLES[shown.style]}.
            </p>
            <div class="tiles">
              {shown.samples.map((sample) => (
                <Sample key={sample.mode} sample={sample} style={shown.style} />
              ))}
            </div>
            <h2>In force</h2>
            {accounts.map((account) => (
              <InForce
                key={account.key}
                account={account}
                directOnly={account.key === session.chat?.account}
              />
            ))}
          </>
        ) : (
          <Empty icon="reply" title="No channel is enabled">
            Add one under <code>channels</code> in the config.
          </Empty>
        )
      }
    </Page>
  );
}
