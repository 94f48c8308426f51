import type { HealthView, SessionView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { PAGES } from "./console/pages.ts";
import { Icon, IconButton, type IconName } from "./parts/icons.tsx";
import { ThemeButton } from "./parts/theme.tsx";

interface Props {
  session: SessionView;
  health: HealthView | undefined;
  current: string;
  chosen(): void;
  signOut(): void;
}

export function Navigation({ session, health, current, chosen, signOut }: Props): VNode {
  const waiting: Partial<Record<string, number>> = health?.counts ?? {};
  const link = ({ path, title, icon }: { path: string; title: string; icon: IconName }): VNode => (
    <a
      key={path}
      href={`#/${path}`}
      aria-current={path === current ? "page" : undefined}
      onClick={chosen}
    >
      <Icon name={icon} />
      <span class="label">{title}</span>
      {waiting[path] ? (
        <span class="count">{waiting[path] > 99 ? "99+" : waiting[path]}</span>
      ) : null}
    </a>
  );
  return (
    <nav class="navigation" aria-label="Pages">
      <div class="brand">
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>{session.assistant}</span>
      </div>
      {link({ path: "chat", title: "Chat", icon: "chat" })}
      <h2>Console</h2>
      {PAGES.map(link)}
      <footer>
        <span class="muted" title="The model that answers">
          {session.model ?? "echo (no model)"}
        </span>
        <ThemeButton />
        <IconButton icon="leave" label="Sign out" onClick={signOut} />
      </footer>
    </nav>
  );
}
