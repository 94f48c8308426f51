/** The steps from an empty file to today's format. A released step is never edited: add one. */
import type Database from "better-sqlite3";
import { FORMAT_1 } from "./format-1.ts";
import { toFormat2 } from "./format-2.ts";

/** SQL, or a function. All steps that are due run in one transaction. */
export type Migration = string | ((db: Database.Database) => void);

export const MIGRATIONS: Migration[] = [FORMAT_1, toFormat2];
