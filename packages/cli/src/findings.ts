/** How `doctor` and `init` run a check, so that it always ends in findings. */
import { ConfigError, Redactor, StoreError } from "@forkline/gateway";
import { type Finding, reasonOf, SetupError } from "@forkline/sdk";

export const isProblem = ({ status }: Finding): boolean => status === "problem";

interface Guard {
  seconds: number;
  secrets: string[];
}

/** A check that throws or hangs gives a problem, and no finding holds a secret. */
export async function runCheck(
  check: () => Promise<Finding[]> | Finding[],
  { seconds, secrets }: Guard,
): Promise<Finding[]> {
  const redactor = new Redactor(secrets);
  const redacted = ({ status, message, fix }: Finding): Finding => ({
    status,
    message: redactor.redact(message),
    ...(fix && { fix: redactor.redact(fix) }),
  });
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<Finding[]>((resolve) => {
    const message = `The check got no answer within ${seconds} s.`;
    const fix = "Check the network and the address in the config, or allow longer with --timeout.";
    timer = setTimeout(resolve, seconds * 1000, [{ status: "problem", message, fix }]);
  });
  try {
    return (await Promise.race([check(), late])).map(redacted);
  } catch (error) {
    return problemsOf(error).map(redacted);
  } finally {
    clearTimeout(timer);
  }
}

/** The messages of expected errors name their own fix. */
function problemsOf(error: unknown): Finding[] {
  if (error instanceof ConfigError || error instanceof StoreError || SetupError.is(error)) {
    return error.message.split("\n").map((message) => ({ status: "problem", message }));
  }
  const fix = "Check this part of the config, and the network, and try again.";
  return [{ status: "problem", message: reasonOf(error), fix }];
}
