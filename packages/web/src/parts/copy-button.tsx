import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./icons.tsx";

export function CopyButton({ text }: { text: string }): VNode | null {
  const [copied, setCopied] = useState(false);
  // Browsers keep the clipboard from pages that came over plain HTTP from another machine.
  if (!navigator.clipboard) return null;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      icon={copied ? "check" : "copy"}
      label={copied ? "Copied" : "Copy"}
      onClick={copy}
    />
  );
}
