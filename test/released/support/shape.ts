/** The shape of JSON, flat: each path in it, such as `runs[].title`, and the types found there. */
export type Shape = Record<string, string>;

const typeOf = (value: unknown): string =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;

/** A field that only some items of a list have also has the type `undefined`. */
export function shapeOf(json: unknown): Shape {
  const shape: Shape = {};
  function visit(path: string, values: unknown[]): void {
    if (values.length === 0) return;
    shape[path || "."] = [...new Set(values.map(typeOf))].sort().join(" | ");
    visit(`${path}[]`, values.filter(Array.isArray).flat());
    const objects = values.filter((value) => typeOf(value) === "object") as Shape[];
    for (const key of new Set(objects.flatMap(Object.keys))) {
      visit(
        path ? `${path}.${key}` : key,
        objects.map((object) => object[key]),
      );
    }
  }
  visit("", [json]);
  return shape;
}

/** Lists each released path that is gone or has a type that it did not have. New paths pass. */
export function breaks(released: Shape, current: Shape): string[] {
  return Object.entries(released).flatMap(([path, types]) => {
    const now = current[path];
    if (now === undefined) return `${path} is gone`;
    const fits = now.split(" | ").every((type) => types.split(" | ").includes(type));
    return fits ? [] : `${path} was ${types}, and is ${now}`;
  });
}
