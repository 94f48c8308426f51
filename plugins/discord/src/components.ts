/** Reads messages that are made of components. Such a message has no `content` and no embeds. */
import { type APIMessage, type APIUnfurledMediaItem, ComponentType } from "discord.js";

/** The fields of any component. Reading by field also covers types that Discord adds later. */
interface Component {
  type: ComponentType;
  content?: string;
  label?: string;
  url?: string;
  placeholder?: string;
  description?: string | null;
  options?: { label: string }[];
  media?: APIUnfurledMediaItem;
  file?: APIUnfurledMediaItem;
  name?: string;
  items?: Pick<Component, "media" | "description">[];
  components?: Component[];
  accessory?: Component;
}

type Components = APIMessage["components"];

/** Every component and gallery item, in reading order. */
function flatten(components: Components = []): Component[] {
  const walk = (component: Component): Component[] => {
    const { components: inner = [], items = [], accessory = [] } = component;
    const pictures = items.map((item) => ({ ...item, type: ComponentType.Thumbnail }));
    return [component, ...[...inner, ...pictures, accessory].flat().flatMap(walk)];
  };
  return (components as Component[]).flatMap(walk);
}

/** The text that the components show, with a note in brackets for each control and picture. */
export function componentText(components: Components): string {
  return flatten(components).map(lineOf).filter(Boolean).join("\n");
}

/** The pictures and files that the components show. */
export function componentMedia(
  components: Components,
): (APIUnfurledMediaItem & { name?: string })[] {
  return flatten(components).flatMap(({ media, file, name }) => {
    const item = media ?? file;
    return item ? [{ ...item, name }] : [];
  });
}

function lineOf(component: Component): string | undefined {
  const { type, content, label, url, placeholder, description, options = [] } = component;
  switch (type) {
    case ComponentType.Button:
      return label || url ? `[Button: ${[label, url].filter(Boolean).join(" ")}]` : undefined;
    case ComponentType.StringSelect:
    case ComponentType.UserSelect:
    case ComponentType.RoleSelect:
    case ComponentType.MentionableSelect:
    case ComponentType.ChannelSelect: {
      const choices = options.map((option) => option.label).join(", ");
      return `[${["Menu", placeholder, choices].filter(Boolean).join(": ")}]`;
    }
    case ComponentType.Thumbnail:
      return description ? `[Image: ${description}]` : undefined;
    default:
      return content;
  }
}
