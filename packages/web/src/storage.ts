/** Browser storage can be turned off or full. The app then works on without it. */
type Area = "localStorage" | "sessionStorage";

export function recall<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(window[area].getItem(`forkline.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(area: Area, key: string, value: unknown): void {
  try {
    window[area].removeItem(`forkline.${key}`);
    if (value !== undefined) window[area].setItem(`forkline.${key}`, JSON.stringify(value));
  } catch {
    // It is then only kept for as long as the page is open.
  }
}
