/** A view as the server keeps it, and back. */

import { rampColour } from "~/charts/colours";
import { extent } from "~/charts/scale";
import { colour } from "~/styles/tokens";
import { number } from "~/text/format";
import { elementId, type Scene, selectionOf } from "../drawing/scene";
import type { Arrangement, Positions } from "../layout/arrangement";
import { valuesInUse } from "../network/paint";
import type { Drawn } from "../network/useDrawn";
import type { Questions } from "../questions";
import type { GeneTable, ViewState } from "../types";
import type { Explorer } from "./explorer";
import { normalised, readView, type View, writeView } from "./view";

type Saved = Pick<Awaited<ReturnType<Questions["view"]>>, "id" | "state">;

export interface Restored {
  view: View;
  arrangement: Arrangement;
  table?: GeneTable;
}

const [RAMP_STOPS, MOST_LABELS] = [5, 100];

/** The legend's entries for genes, as a list of colours. */
function colourKey({ legend }: Scene): [string, string][] {
  return legend.flatMap((entry): [string, string][] => {
    if ("node" in entry) return entry.node.fill === colour.surface ? [] : [[entry.label, entry.node.fill]];
    if (!("ramp" in entry)) return [];
    const [low, high] = entry.ramp.range;
    const stops = Array.from({ length: RAMP_STOPS }, (_, stop) => low + ((high - low) * stop) / (RAMP_STOPS - 1));
    return stops.map((value, stop) => [
      `${stop ? "" : `${entry.label}: `}${number(value, 2)}`,
      rampColour(entry.ramp, value),
    ]);
  });
}

/** What any client understands of the picture: its filter, its genes, and their places and colours. */
export function viewState(view: View, scene: Scene, positions: Positions): ViewState {
  const genes = scene.nodes.map((node) => ({ ...node, gene: selectionOf(node.id)?.name as string }));
  const placed = genes.flatMap(({ id, gene }) => {
    const point = positions.get(id);
    return point ? [[gene, [point.x, point.y]]] : [];
  });
  const colours = view.colour !== "role" && {
    colours: Object.fromEntries(genes.map(({ gene, fill }) => [gene, fill])),
    colour_key: colourKey(scene),
  };
  return {
    filter: view.filter,
    genes: genes.map(({ gene }) => gene),
    positions: Object.fromEntries(placed),
    ...colours,
  };
}

/** The rows that set a column's scale: its least and greatest numbers, or the first with each label. */
function scaleRows({ numbers, labels }: GeneTable["columns"][number]): number[] {
  if (numbers) return extent(numbers).map((end) => numbers.indexOf(end));
  return [...new Set(labels)].slice(0, MOST_LABELS).map((label) => labels?.indexOf(label) ?? -1);
}

/** The uploaded values in the picture go with it, so that it outlasts their file and shows under a read-only link. */
export function viewStyle(view: View, opening: View, genes: readonly string[], all: GeneTable | undefined) {
  const address = writeView({ ...view, saved: "" }, opening).toString();
  const table = view.table ? valuesInUse(view, all) : undefined;
  if (!table) return { address };
  const [drawn, scale] = [new Set(genes), new Set(table.columns.flatMap(scaleRows))];
  const kept = <T>(values: T[] | null) =>
    values?.filter((_, row) => scale.has(row) || drawn.has(table.genes[row] as string)) ?? null;
  const columns = table.columns.map((each) => ({ ...each, numbers: kept(each.numbers), labels: kept(each.labels) }));
  return { address, table: { genes: kept(table.genes) as string[], columns } };
}

/** Saves the view as it is drawn, and makes it the one that the page's address names. */
export async function saveView(explorer: Explorer, drawn: Drawn, name: string, replaced?: string): Promise<void> {
  const { view, opening, arrangement } = explorer;
  const style = viewStyle(view, opening, explorer.drawn, drawn.values);
  const state = { ...viewState(view, drawn.scene, arrangement.positions), style };
  const { id } = await explorer.ask.saveView({ name, state }, replaced);
  explorer.savedTable.value = style.table;
  explorer.history.amend({ view: { ...view, saved: id }, arrangement: { ...arrangement, pinned: true } });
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
