import { InvalidArgumentError, Option } from "commander";

const MOST_SECONDS = 3600;

export function secondsOption(flags: string, description: string, usual: number): Option {
  return new Option(flags, description).default(usual).argParser((typed) => {
    const seconds = Number(typed);
    if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
    throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MOST_SECONDS}.`);
  });
}

export const timeoutOption = (): Option =>
  secondsOption("--timeout <seconds>", "how long one check may take", 15);
