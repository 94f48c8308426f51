/** Imports code from outside the build, with `forkline/sdk` and `forkline/testkit` within its reach. */
import { existsSync } from "node:fs";
import { register } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** Node 20 cannot resolve an import from another folder, so the folder travels in the specifier. */
const FROM = "forkline-from:";

/** The resolve hook. It is a string because it runs on the loader's thread, outside the bundle. */
const hooks = (ours: Record<string, string>): string => `
export async function resolve(specifier, context, next) {
  if (specifier.startsWith(${JSON.stringify(FROM)})) {
    const [name, parentURL] = JSON.parse(specifier.slice(${FROM.length}));
    return next(name, { ...context, parentURL });
  }
  try {
    return await next(specifier, context);
  } catch (error) {
    const own = new Map(${JSON.stringify(Object.entries(ours))}).get(specifier);
    if (!own) throw error;
    return next(own, { ...context, parentURL: ${JSON.stringify(import.meta.url)} });
  }
}`;

const asModule = (code: string): string => `data:text/javascript,${encodeURIComponent(code)}`;

/** Hooks belong to the process and cannot be removed, so they are registered once. */
let registered = false;

/** Imports a file URL or a package as a module in `folder` would. */
export async function importFrom(specifier: string, folder: string): Promise<unknown> {
  if (!registered) {
    const ours = {
      "forkline/sdk": runningCopyOf("sdk"),
      "forkline/testkit": runningCopyOf("testkit"),
    };
    register(asModule(hooks(ours)));
  }
  registered = true;
  // A data: module keeps this `import()` native, because test runners rewrite the ones in this file.
  const native = await import(asModule("export default (name) => import(name)"));
  const parent = pathToFileURL(join(folder, "forkline.yaml")).href;
  return native.default(FROM + JSON.stringify([specifier, parent]));
}

/** Returns the running copy of an entry point: a file of the build, or else the workspace's package. */
function runningCopyOf(name: string): string {
  const here = fileURLToPath(new URL(".", import.meta.url));
  const built = [".", ".."]
    .map((up) => join(here, up, `${name}.js`))
    .find((file) => existsSync(file));
  return built ? pathToFileURL(built).href : `@forkline/${name}`;
}
