import type { SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import type { IconName } from "../parts/icons.tsx";
import { Accounts } from "./accounts.tsx";
import { Arrivals } from "./arrivals.tsx";
import { Deliveries } from "./deliveries.tsx";
import { Jobs } from "./jobs.tsx";
import { Modes } from "./modes.tsx";
import { People } from "./people.tsx";
import { Usage } from "./usage.tsx";

interface ConsolePage {
  path: string;
  title: string;
  icon: IconName;
  View(props: { session: SessionView }): VNode;
}

export const PAGES: ConsolePage[] = [
  { path: "accounts", title: "Accounts", icon: "pulse", View: Accounts },
  { path: "modes", title: "Reply modes", icon: "reply", View: Modes },
  { path: "messages", title: "Messages", icon: "list", View: Arrivals },
  { path: "jobs", title: "Jobs", icon: "clock", View: Jobs },
  { path: "people", title: "People and pairing", icon: "person", View: People },
  { path: "deliveries", title: "Failed deliveries", icon: "alert", View: Deliveries },
  { path: "usage", title: "Token use", icon: "chart", View: Usage },
];

/** A bookmark may name the people page `pairing`. */
export const pageAt = (name: string): ConsolePage | undefined =>
  PAGES.find(({ path }) => path === (name === "pairing" ? "people" : name));
