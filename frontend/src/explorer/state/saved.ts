/** A view as the server keeps it, and back. */

import { rampColour } from "~/charts/colours";
import { extent } from "~/charts/extent";
import { colour } from "~/styles/tokens";
import { number } from "~/text/format";
import { elementId, type Scene, selectionOf } from "../drawing/scene";
import type { Arrangement, Positions } from "../layout/arrangement";
import { valuesInUse } from "../network/paint";
import type { Questions } from "../questions";
import type { GeneTable, ViewState } from "../types";
import { normalised, readView, same, type View, writeView } from "./view";

type Saved = Pick<Awaited<ReturnType<Questions["view"]>>, "id" | "name" | "state">;

/** A saved view, as the explorer shows it. */
export interface Restored {
  name: string;
  view: View;
  arrangement: Arrangement;
  table?: GeneTable;
}

/** A report's key has no gradients, so it shows a scale as this many swatches. */
const RAMP_STOPS = 5;
/** A text column with more values than this has no legend worth keeping. */
const MOST_LABELS = 100;
/** Genes and their values that a view keeps. A request holds 100,000 values, and 5,000 drawn genes take 25,000. */
const MOST_VALUES = 75_000;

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

/** A table too large to keep whole is cut to the drawn genes, and the rows that give each column its scale. */
function keptValues(table: GeneTable, genes: readonly string[]): GeneTable {
  if (table.genes.length * (1 + table.columns.length) <= MOST_VALUES) return table;
  const [drawn, scale] = [new Set(genes), new Set(table.columns.flatMap(scaleRows))];
  const kept = <T>(values: T[] | null) =>
    values?.filter((_, row) => scale.has(row) || drawn.has(table.genes[row] as string)) ?? null;
  const columns = table.columns.map((each) => ({ ...each, numbers: kept(each.numbers), labels: kept(each.labels) }));
  return { genes: kept(table.genes) as string[], columns };
}

/** The uploaded columns in the picture go with it, so that it outlasts their file and shows under a read-only link. */
export function viewStyle(view: View, opening: View, genes: readonly string[], all: GeneTable | undefined) {
  const address = writeView({ ...view, saved: "" }, opening).toString();
  const table = view.table ? valuesInUse(view, all) : undefined;
  return table ? { address, table: keptValues(table, genes) } : { address };
}

/** What the other sections keep in a view, which changes nothing in the picture. */
const BESIDE_THE_PICTURE = { sets: "", reference: "", exclude: "", other: "", contrast: "", regulator: "", saved: "" };

/** Whether the picture is no longer the one that was saved. */
export function differsFrom(saved: Restored, view: View, { positions }: Arrangement): boolean {
  const hasMoved = [...saved.arrangement.positions].some(([id, { x, y }]) => {
    const point = positions.get(id);
    return point?.x !== x || point.y !== y;
  });
  return hasMoved || !same({ ...view, ...BESIDE_THE_PICTURE }, { ...saved.view, ...BESIDE_THE_PICTURE });
}

/** A view saved through the REST API may have no style, and is then drawn plainly. */
export function restored({ id, name, state }: Saved, opening: View): Restored {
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
    name,
    view: { ...view, saved: id },
    arrangement: { positions: new Map(positions), pinned: true },
    table: Array.isArray(table?.genes) && Array.isArray(table.columns) ? table : undefined,
  };
}
