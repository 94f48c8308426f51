/** Turns TeX into MathML. This module and its styles load with the first formula. */
import temml from "temml";

document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: "formulas.css" }),
);

/** Returns false if the TeX has an error. Commands that load or link to anything are errors. */
export function renderTex(tex: string, into: HTMLElement, displayMode: boolean): boolean {
  try {
    temml.render(tex, into, { displayMode, throwOnError: true, maxSize: [20, 400] });
    return true;
  } catch {
    return false;
  }
}
