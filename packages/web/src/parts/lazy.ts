import { useEffect, useState } from "preact/hooks";

/**
 * Returns a hook that gives a module once it has loaded. The first use starts the loading. Until
 * then, and if the loading fails, the hook gives undefined.
 */
export function lazyModule<Module>(
  load: () => Promise<Module>,
): (isNeeded: boolean) => Module | undefined {
  let loaded: Module | undefined;
  return function useModule(isNeeded) {
    const [, setLoaded] = useState(loaded);
    useEffect(() => {
      if (loaded || !isNeeded) return;
      load().then(
        (module) => {
          loaded = module;
          setLoaded(module);
        },
        () => {},
      );
    }, [isNeeded]);
    return loaded;
  };
}
