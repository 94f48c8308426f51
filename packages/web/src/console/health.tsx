/** What is wrong now: in the bar above every page, and in full on the accounts page. */
import type { HealthView, ProblemView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import type { Loaded } from "../gateway/live.ts";
import { Icon } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";

const TONES = { error: "bad", warning: "warning" };

const isError = ({ severity }: ProblemView): boolean => severity === "error";

export function HealthLink({ data, error }: Loaded<HealthView>): VNode | null {
  const problems = data?.problems ?? [];
  const worst = problems.find(isError) ?? problems[0];
  if (!worst && !error) return null;
  const isSingle = problems.length === 1 && !error;
  const title = error ? "The gateway's health is unknown" : worst?.title;
  return (
    <a
      class={`tag ${TONES[worst?.severity ?? "error"]}`}
      href={`#/${isSingle ? worst?.page : "accounts"}`}
      title={title}
      aria-label={title}
    >
      <Icon name="alert" />
      <span>{title}</span>
      {problems.length > 1 && <b class="others">+{problems.length - 1}</b>}
      <b class="all">{problems.length || "?"}</b>
    </a>
  );
}

export function Problems({ data, error }: Loaded<HealthView>): VNode {
  return (
    <section class="problems" aria-label="Problems">
      <Problem text={error && !data ? error : undefined} />
      {data?.problems.map(({ title, severity, details, page }) => (
        <div key={title} class={`card ${TONES[severity]}`}>
          <h2>{page === "accounts" ? title : <a href={`#/${page}`}>{title}</a>}</h2>
          {details.map((detail) => (
            <p key={detail}>{detail}</p>
          ))}
        </div>
      ))}
    </section>
  );
}
