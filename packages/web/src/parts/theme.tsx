import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { keep, recall } from "../storage.ts";
import { IconButton } from "./icons.tsx";

type Theme = "system" | "light" | "dark";

const NEXT: Record<Theme, Theme> = { system: "dark", dark: "light", light: "system" };

export const chosenTheme = (): Theme => recall<Theme>("localStorage", "theme") ?? "system";

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

export function ThemeButton(): VNode {
  const [theme, setTheme] = useState(chosenTheme);
  const change = (): void => {
    setTheme(NEXT[theme]);
    applyTheme(NEXT[theme]);
    keep("localStorage", "theme", NEXT[theme]);
  };
  return <IconButton icon="theme" label={`Theme: ${theme}`} onClick={change} />;
}
