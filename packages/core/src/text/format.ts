import type { Markdown, Rendered } from "@forkline/sdk";

/** How a channel shows Markdown, and how much of it one message holds. */
export interface Format {
  render(tree: Markdown.Root): Rendered;
  limit: number;
}

/** The content of one message. */
export interface Piece {
  content: Rendered;
  /** The same content as plain text. */
  plain: string;
}

export const sizeOf = (content: Rendered): number => content.size ?? content.text.length;

export const rootOf = (children: Markdown.RootContent[]): Markdown.Root => ({
  type: "root",
  children,
});

export const textOf = (value: string): Markdown.Text => ({ type: "text", value });

export const paragraphOf = (children: Markdown.PhrasingContent[]): Markdown.Paragraph => ({
  type: "paragraph",
  children,
});

/** A tree that shows the text as written. */
export const literalTree = (text: string): Markdown.Root => rootOf([paragraphOf([textOf(text)])]);
