import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Explorer } from "./explorer";
import { restored } from "./saved";
import { writeView } from "./view";

/** Safari refuses more than 100 changes of address in 10 seconds, and a slider can make them. */
const REST_MILLISECONDS = 120;

/** Shows what the address says. It holds no positions, but may name a saved view that does. */
export async function followAddress(explorer: Explorer, first = false): Promise<void> {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const id = parameters.get("saved");
  // Without its saved view, which may have been deleted, the address still says what to draw.
  const found = id ? await explorer.ask.view(id).catch(() => undefined) : undefined;
  const saved = found && restored(found, explorer.opening);
  const namesOnlyTheView = saved && parameters.size === 1;
  explorer.visit((namesOnlyTheView ? writeView(saved.view, explorer.opening) : parameters).toString(), first, saved);
}

/** Keeps the address and the page in step. The browser's Back button goes between sections. */
export function useAddress(explorer: Explorer): void {
  useEffect(() => {
    const { pathname, search } = location;
    const here = () => location.pathname === pathname;
    const placeIn = (address: string) => new URLSearchParams(address).get("at");
    const stop = effect(() => {
      const { address } = explorer;
      const timer = setTimeout(() => {
        const shown = location.hash.slice(1);
        if (!here() || address === shown) return;
        const change = placeIn(address) === placeIn(shown) ? "replaceState" : "pushState";
        history[change](null, "", pathname + search + (address && `#${address}`));
      }, REST_MILLISECONDS);
      return () => clearTimeout(timer);
    });
    const follow = () => here() && followAddress(explorer);
    addEventListener("popstate", follow);
    return () => {
      stop();
      removeEventListener("popstate", follow);
    };
  }, [explorer]);
}
