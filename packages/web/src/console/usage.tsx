import type { UsageView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useData } from "../gateway/live.ts";
import { Empty } from "../parts/page.tsx";
import { Search, usePageOf } from "./parts/list.tsx";
import { counted, Page } from "./parts/page.tsx";
import { useSteadyRows } from "./parts/steady-rows.ts";

type Tokens = Omit<UsageView["days"][number], "day">;

const PAGE = 50;

const SERIES = [
  { name: "In", tone: "home", of: (used: Tokens): number => used.input + used.cacheWrite },
  { name: "Out", tone: "branch", of: (used: Tokens): number => used.output },
  { name: "From the cache", tone: "compaction", of: (used: Tokens): number => used.cacheRead },
];

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const totalOf = (used: Tokens): number => sum(SERIES.map(({ of }) => of(used)));

const dayName = (day = ""): string =>
  new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

function Chart({ days, timezone }: Pick<UsageView, "days" | "timezone">): VNode {
  const most = Math.max(...days.map(totalOf));
  return (
    <figure class="card chart">
      <figcaption class="muted">
        Tokens a day, up to {most.toLocaleString()}. Days are those of {timezone}.
      </figcaption>
      <div class="bars">
        {days.map((day) => {
          const amounts = SERIES.map(({ name, of }) => `${name}: ${of(day).toLocaleString()}`);
          const label = [dayName(day.day), ...amounts].join("\n");
          return (
            <div key={day.day} class="day" role="img" aria-label={label} title={label}>
              {SERIES.map(({ tone, of }) => (
                <i key={tone} class={tone} style={{ height: `${(of(day) / most) * 100}%` }} />
              ))}
            </div>
          );
        })}
      </div>
      <div class="axis muted">
        <span>{dayName(days[0]?.day)}</span>
        <span>{dayName(days.at(-1)?.day)}</span>
      </div>
    </figure>
  );
}

function ByPerson({ people }: Pick<UsageView, "people">): VNode {
  const [search, setSearch] = useState("");
  const found = people.filter(({ name, personId }) =>
    `${name} ${personId}`.toLowerCase().includes(search.toLowerCase()),
  );
  const page = usePageOf(found, PAGE, search);
  const { rows, handlers } = useSteadyRows(page.rows, ({ personId }) => personId, page.query);
  return (
    <section class="list" aria-label="By person" {...handlers}>
      <header>
        <h2>By person</h2>
        <span class="note">{counted(found.length, "person", "people")}</span>
        <div class="controls">
          <Search label="Search people" onSearch={setSearch} />
          {page.pager}
        </div>
      </header>
      <div class="card wide usage">
        <table>
          <thead>
            <tr>
              <th>Person</th>
              {SERIES.map(({ name }) => (
                <th key={name} class="right">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ key, row: person }) => (
              <tr key={key} data-row>
                <td>
                  {person.name}{" "}
                  {person.name !== person.personId && (
                    <small class="muted">{person.personId}</small>
                  )}
                </td>
                {SERIES.map(({ name, of }) => (
                  <td key={name} class="right">
                    {of(person).toLocaleString()}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Report({ days, people, timezone }: UsageView): VNode {
  return (
    <>
      <div class="tiles">
        {SERIES.map(({ name, tone, of }) => (
          <p key={name} class={`card total ${tone}`}>
            <span>{name}</span>
            <b class="amount">{sum(days.map(of)).toLocaleString()}</b>
          </p>
        ))}
      </div>
      <Chart days={days} timezone={timezone} />
      <ByPerson people={people} />
    </>
  );
}

export function Usage(): VNode {
  return (
    <Page
      loaded={useData<UsageView>("usage", "usage")}
      intro="The last 30 days. What is read from the cache does not count towards a person's daily limit."
    >
      {(usage) =>
        usage.days.some(totalOf) ? (
          <Report {...usage} />
        ) : (
          <Empty icon="chart" title="No tokens used yet">
            Each answer from a model is counted here, by day and by person.
          </Empty>
        )
      }
    </Page>
  );
}
