/** A phone's keyboard has no Shift+Enter, and covers the chat when it opens. */
export const hasKeyboard = (): boolean => !matchMedia("(pointer: coarse)").matches;

export function fitToText(field: HTMLTextAreaElement | null): void {
  field?.style.removeProperty("height");
  if (field?.value) field.style.setProperty("height", `${field.scrollHeight}px`);
}
