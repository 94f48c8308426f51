/** Imports from this package, which has the adapters as dev dependencies. */
export const importModule = (name: string) => import(name);
