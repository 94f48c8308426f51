import { lockDatabase } from "../../support/store-faults.ts";
import type { Outage } from "../episode.ts";

export default { begin: lockDatabase } satisfies Outage;
