import { createHash, timingSafeEqual } from "node:crypto";

const hashed = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Compares in constant time, so that the timing does not reveal the secret. */
export const isSecret = (given: string | undefined, secret: string): boolean =>
  given !== undefined && timingSafeEqual(hashed(given), hashed(secret));

export const bearerOf = (authorization: string | undefined): string | undefined =>
  /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1];
