/** The view at hand, as it is saved for the project or given to a link. */

import type { Explorer } from "../state/explorer";
import { restored, viewState, viewStyle } from "../state/saved";
import { COLUMN, type View } from "../state/view";
import type { ViewState } from "../types";
import type { Drawn } from "./useDrawn";

export function stateOf(explorer: Explorer, drawn: Drawn, view = explorer.view): ViewState {
  const style = viewStyle(view, explorer.opening, explorer.drawn, drawn.values);
  return { ...viewState(view, drawn.scene, explorer.arrangement.positions), style };
}

/** The view with no trace of the uploaded values: not their file, their columns' names or the colours they gave. */
export function withoutValues(view: View): View {
  const size = view.size.startsWith(COLUMN) ? "degree" : view.size;
  const colour = ["module", "degree"].includes(view.colour) ? view.colour : "role";
  return { ...view, table: "", colour, size };
}

/** Saves the view as it is drawn, and makes it the one that the page's address names. */
export async function saveView(explorer: Explorer, drawn: Drawn, name: string, replaced?: string): Promise<void> {
  const saved = await explorer.ask.saveView({ name, state: stateOf(explorer, drawn) }, replaced);
  explorer.remember(restored(saved, explorer.opening));
  // The user may have gone on while it was being saved.
  const { view, arrangement } = explorer;
  explorer.history.amend({ view: { ...view, saved: saved.id }, arrangement: { ...arrangement, pinned: true } });
}
