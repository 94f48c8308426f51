import { isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createHost, type Host, reasonOf, SetupError } from "@forkline/sdk";
import { entryOf } from "./entry.ts";
import { importFrom } from "./importer.ts";

export const isPath = (specifier: string): boolean =>
  specifier.startsWith(".") || isAbsolute(specifier);

const packageOf = (specifier: string): string =>
  specifier.match(/^(@[^/]+\/)?[^/]+/)?.[0] ?? specifier;

/** True if an import failed because the package itself is missing, and not one of its dependencies. */
export const isNotInstalled = (specifier: string, error: unknown): boolean =>
  !isPath(specifier) && reasonOf(error).includes(`package '${packageOf(specifier)}'`);

/** Imports a file, a folder's main file or a package, as a config in `folder` names it. */
export async function importNamed(specifier: string, folder: string): Promise<unknown> {
  if (!isPath(specifier)) return importFrom(specifier, folder);
  return importFrom(pathToFileURL(entryOf(resolve(folder, specifier))).href, folder);
}

/** The first line of a failed import's error, with the fix where Node's own words give none. */
export function whyNotImported(error: unknown): string {
  const reason = reasonOf(error).split("\n")[0] ?? "";
  const { code } = Object(error);
  const isTypeScript =
    /^ERR_(UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING|UNSUPPORTED_TYPESCRIPT_SYNTAX)$/.test(code) ||
    (code === "ERR_UNKNOWN_FILE_EXTENSION" && /"\.[cm]?tsx?"/.test(reason));
  if (isTypeScript) {
    return `Node ${process.versions.node} cannot run this TypeScript (${reason}). Compile it with tsc, and name the .js file or a folder whose package.json exports that file. \`forkline plugin new --typescript\` writes such a folder.`;
  }
  // Node reports the line of a syntax error only if the error is uncaught.
  const advice = ". To see the line, run its main file with node.";
  return error instanceof SyntaxError ? reason + advice : reason;
}

/** The host that the plugins of a config in `folder` are given. */
export function hostIn(folder: string): Host {
  return createHost((specifier) =>
    importNamed(specifier, folder).catch((cause: unknown) => {
      const message = isNotInstalled(specifier, cause)
        ? `${specifier} is not installed in ${folder}. Run this there: npm install ${packageOf(specifier)}`
        : `${specifier} failed to load: ${whyNotImported(cause)}`;
      throw new SetupError(message, { cause });
    }),
  );
}
