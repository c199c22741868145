import { useEffect } from "preact/hooks";

/** A key that works anywhere on the page, except where it would be typed or while a dialog is open. */
export function useShortcut(
  matches: (event: KeyboardEvent) => boolean | undefined,
  act: (event: KeyboardEvent) => void,
): void {
  useEffect(() => {
    function listen(event: KeyboardEvent) {
      const typing = (event.target as Element).closest("dialog, textarea, input:read-write");
      if (typing || !matches(event)) return;
      event.preventDefault();
      act(event);
    }
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}
