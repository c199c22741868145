/** A view as the server keeps it, and back. */

import { elementId } from "../drawing/scene";
import type { Arrangement, Positions } from "../layout/arrangement";
import type { Questions } from "../questions";
import type { GeneTable, ViewState } from "../types";
import { COLUMN, normalised, readView, type View, writeView } from "./view";

type Saved = Pick<Awaited<ReturnType<Questions["view"]>>, "id" | "state">;

export interface Restored {
  view: View;
  arrangement: Arrangement;
  table?: GeneTable;
}

/** What any client understands of the picture: its filter, its genes and their places. */
export function viewState(view: View, genes: readonly string[], positions: Positions): ViewState {
  const placed = genes.flatMap((gene) => {
    const point = positions.get(elementId("gene", gene));
    return point ? [[gene, [point.x, point.y]]] : [];
  });
  return { filter: view.filter, genes: [...genes], positions: Object.fromEntries(placed) };
}

/** The uploaded values in the picture go with it, so that it outlasts their file and shows under a read-only link. */
export function viewStyle(view: View, opening: View, genes: readonly string[], table: GeneTable | undefined) {
  const address = writeView({ ...view, saved: "" }, opening).toString();
  if (!table) return { address };
  const drawn = new Set(genes);
  const kept = <T>(values: T[] | null) => values?.filter((_, row) => drawn.has(table.genes[row] as string)) ?? null;
  const columns = table.columns
    .filter(({ name }) => [view.colour, view.size].includes(COLUMN + name))
    .map((column) => ({ ...column, numbers: kept(column.numbers), labels: kept(column.labels) }));
  return { address, table: { genes: kept(table.genes), columns } };
}

/** A view saved through the REST API may have no style, and is then drawn plainly. */
export function restored({ id, state }: Saved, opening: View): Restored {
  const { address, table } = state.style as { address?: unknown; table?: GeneTable };
  const genes = state.genes.length > 0 ? state.genes : Object.keys(state.positions);
  const view: View =
    typeof address === "string"
      ? readView(new URLSearchParams(address), opening)
      : { ...opening, filter: normalised(state.filter), genes, hidden: state.hidden, edges: "all" };
  const positions = Object.entries(state.positions).map(
    ([gene, [x = 0, y = 0]]) => [elementId("gene", gene), { x, y }] as const,
  );
  return {
    view: { ...view, saved: id },
    arrangement: { positions: new Map(positions), pinned: true },
    table: Array.isArray(table?.genes) && Array.isArray(table.columns) ? table : undefined,
  };
}
