/** What the console's routes share: reading a request, and answering an action. */
import type { OperatorResult } from "@forkline/core";
import type { Context as Request } from "hono";
import { HTTPException } from "hono/http-exception";

/** Ends a request with status 400. */
export const badRequest = (error: string): HTTPException =>
  new HTTPException(400, { res: Response.json({ error }, { status: 400 }) });

/** An empty parameter counts as missing. */
export const queryOf = (c: Request, name: string): string | undefined =>
  c.req.query(name) || undefined;

export function numberOf(c: Request, name: string): number | undefined {
  const given = queryOf(c, name);
  if (given === undefined) return undefined;
  if (!/^\d{1,9}$/.test(given)) throw badRequest(`${name} must be a whole number from 0.`);
  return Number(given);
}

export function respond(c: Request, result: OperatorResult): Response {
  if (result.kind === "done") return c.body(null, 204);
  return c.json({ error: result.reason }, result.kind === "missing" ? 404 : 409);
}
