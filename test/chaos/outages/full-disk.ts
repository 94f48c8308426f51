import { canFillDisk, fillDisk } from "../../support/store-faults.ts";
import type { Outage } from "../episode.ts";

export default { isPossible: canFillDisk, begin: fillDisk } satisfies Outage;
