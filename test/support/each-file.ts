/** Vitest runs this ahead of each test file. CONTRIBUTING.md describes the two variables. */
import { afterAll, inject, vi } from "vitest";
import { Watch } from "../../packages/testkit/src/watch.ts";

function wholeNumber(variable: string): number | undefined {
  const text = process.env[variable];
  if (!text) return undefined;
  if (!/^\d+$/.test(text)) throw new Error(`${variable} must be a whole number, not "${text}".`);
  return Number(text);
}

Watch.defaultTimeoutMs = wholeNumber("TEST_WAIT_MS") ?? inject("waitMs");

// The files of the quick set share workers, so none may leave its stubs to the next.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
});

// Each property test names its own seed, and that outranks fast-check's global setting.
const seed = wholeNumber("TEST_SEED");
if (seed !== undefined) {
  const { default: fc } = await vi.importActual<typeof import("fast-check")>("fast-check");
  const reseeded: Pick<typeof fc, "assert" | "sample"> = {
    assert: ((property, options) => fc.assert(property, { ...options, seed })) as typeof fc.assert,
    sample: (source, options) =>
      fc.sample(source, {
        ...(typeof options === "number" ? { numRuns: options } : options),
        seed,
      }),
  };
  vi.doMock("fast-check", () => ({ ...fc, ...reseeded, default: { ...fc, ...reseeded } }));
}

declare module "vitest" {
  interface ProvidedContext {
    waitMs: number;
  }
}
