/** How genes are coloured and sized, and what the legend says of it. */

import { byCategory, byNumber, type Colouring, category } from "~/charts/colours";
import { extent } from "~/charts/extent";
import { categories, colour } from "~/styles/tokens";
import { number } from "~/text/format";
import type { LegendEntry, NodeLook } from "../drawing/scene";
import { COLUMN, FOLD_CHANGES, type View } from "../state/view";
import type { Gene, GeneTable, Module } from "../types";

export interface Encoding<T> {
  of: (gene: Gene) => T;
  legend: LegendEntry[];
}

export interface Sources {
  genes: readonly Gene[];
  modules?: readonly Module[];
  table?: GeneTable;
}

/** Of a gene, in pixels across. */
const SIZE = { least: 13, same: 17, most: 34 };
/** A gene needs this many edges to be drawn at full size, however small the network. */
const LEAST_FULL_DEGREE = 12;

export const keyNode = (fill: string, shape: NodeLook["shape"] = "ellipse"): NodeLook => ({ shape, size: 11, fill });

export const columnOf = (choice: string, table: GeneTable | undefined) =>
  choice === FOLD_CHANGES ? table?.columns[0] : table?.columns.find(({ name }) => COLUMN + name === choice);

/** The columns that colour or size the genes, or nothing if none does. */
export function valuesInUse({ colour, size }: View, table: GeneTable | undefined): GeneTable | undefined {
  const columns = [...new Set([colour, size].flatMap((choice) => columnOf(choice, table) ?? []))];
  return table && columns.length > 0 ? { genes: table.genes, columns } : undefined;
}

function uploaded(choice: string, table: GeneTable | undefined) {
  const column = columnOf(choice, table);
  const lookup = <T>(values?: T[] | null) =>
    values && new Map(table?.genes.map((gene, index) => [gene, values[index]]));
  return { name: column?.name ?? "", numbers: lookup(column?.numbers), labels: lookup(column?.labels) };
}

function coloured<T>(
  name: string,
  genes: readonly Gene[],
  value: (gene: Gene) => T | null | undefined,
  { of, swatches, ramp }: Colouring<T>,
): Encoding<string> {
  const values = genes.map(value);
  const drawn = new Set(values.map(of));
  const legend: LegendEntry[] = ramp
    ? [{ label: name, ramp }]
    : swatches
        .filter((swatch) => drawn.has(swatch.colour))
        .map((swatch) => ({ label: swatch.label, node: keyNode(swatch.colour) }));
  if (values.some((each) => each == null || each === ""))
    legend.push({ label: "No value", node: keyNode(colour.missing) });
  return { of: (gene) => of(value(gene)), legend };
}

/** A module keeps its colour from view to view, as far as the drawn modules leave that colour free. */
function byModule(genes: readonly Gene[], modules: readonly Module[]): Encoding<string> {
  const ids = new Set(genes.map((gene) => gene.id));
  const present = modules
    .map(({ number, genes }) => ({ number, genes: genes.filter((gene) => ids.has(gene)) }))
    .filter((module) => module.genes.length > 0)
    .sort((a, b) => b.genes.length - a.genes.length)
    .slice(0, categories.length)
    .sort((a, b) => a.number - b.number);
  const taken = new Set<string>();
  const fills = new Map<string, string>();
  const legend = present.map(({ number, genes }): LegendEntry => {
    const own = category(number - 1);
    const fill = taken.has(own) ? (categories.find((each) => !taken.has(each)) as string) : own;
    taken.add(fill);
    for (const gene of genes) fills.set(gene, fill);
    return { label: `Module ${number}`, node: keyNode(fill) };
  });
  if (fills.size < ids.size) legend.push({ label: "Other or no module", node: keyNode(colour.missing) });
  return { of: (gene) => fills.get(gene.id) ?? colour.missing, legend };
}

/**
 * Nothing, where genes are coloured by their role or the choice has not loaded yet. A table's scale is that of all its
 * rows, so that a value keeps its colour whichever genes are drawn.
 */
export function fills(choice: string, { genes, modules, table }: Sources): Encoding<string> | undefined {
  if (choice === "module") return modules && byModule(genes, modules);
  if (choice === "degree")
    return coloured("Edges in the network", genes, (gene) => gene.degree, byNumber(genes.map((gene) => gene.degree)));
  const { name, numbers, labels } = uploaded(choice, table);
  if (numbers) return coloured(name, genes, (gene) => numbers.get(gene.id), byNumber(numbers.values()));
  return labels ? coloured(name, genes, (gene) => labels.get(gene.id), byCategory(labels.values())) : undefined;
}

export function sizes(choice: string, { genes, table }: Sources): Encoding<number> {
  const { name, numbers } = uploaded(choice, table);
  if (!numbers && choice !== "degree") return { of: () => SIZE.same, legend: [] };
  const value = (gene: Gene) => (numbers ? Math.abs(numbers.get(gene.id) ?? 0) : gene.degree);
  const largest = extent(numbers ? [...numbers.values()].map((each) => Math.abs(each ?? 0)) : genes.map(value))[1];
  const full = numbers ? largest || 1 : Math.max(LEAST_FULL_DEGREE, largest);
  const label = numbers ? `Larger: ${name} further from 0, to ${number(largest, 2)}` : "Larger: more edges";
  return {
    of: (gene) => Math.round(SIZE.least + (SIZE.most - SIZE.least) * Math.sqrt(value(gene) / full)),
    legend: [{ label, note: true }],
  };
}
