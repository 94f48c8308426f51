/** Has each `World` and the store contract use PostgreSQL. */
import { inject } from "vitest";

process.env.TEST_POSTGRES_URL = inject("postgres");
