/** How genes are coloured and sized, and what the legend says of it. */

import { byCategory, byNumber, type Colouring, category } from "~/charts/colours";
import { extent } from "~/charts/scale";
import { categories, colour } from "~/styles/tokens";
import { number } from "~/text/format";
import type { LegendEntry, NodeLook } from "../drawing/scene";
import { COLUMN } from "../state/view";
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

const SIZE = { least: 13, same: 17, most: 34 };
/** A gene needs this many edges to be drawn at full size, however small the network. */
const LEAST_FULL_DEGREE = 12;

export const keyNode = (fill: string, shape: NodeLook["shape"] = "ellipse"): NodeLook => ({ shape, size: 11, fill });

function uploaded(choice: string, table: GeneTable | undefined) {
  const column = table?.columns.find(({ name }) => COLUMN + name === choice);
  const lookup = <T>(values?: T[] | null) =>
    values && new Map(table?.genes.map((gene, index) => [gene, values[index]]));
  return { name: column?.name ?? "", numbers: lookup(column?.numbers), labels: lookup(column?.labels) };
}

function coloured<T>(
  name: string,
  genes: readonly Gene[],
  value: (gene: Gene) => T | null | undefined,
  by: (values: (T | null | undefined)[]) => Colouring<T>,
): Encoding<string> {
  const values = genes.map(value);
  const { of, swatches, ramp } = by(values);
  const legend: LegendEntry[] = ramp
    ? [{ label: name, ramp }]
    : swatches.map((swatch) => ({ label: swatch.label, node: keyNode(swatch.colour) }));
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

/** Nothing, where genes are coloured by their role or the choice has not loaded yet. */
export function fills(choice: string, { genes, modules, table }: Sources): Encoding<string> | undefined {
  if (choice === "module") return modules && byModule(genes, modules);
  if (choice === "degree") return coloured("Edges in the network", genes, (gene) => gene.degree, byNumber);
  const { name, numbers, labels } = uploaded(choice, table);
  if (numbers) return coloured(name, genes, (gene) => numbers.get(gene.id), byNumber);
  return labels ? coloured(name, genes, (gene) => labels.get(gene.id), byCategory) : undefined;
}

export function sizes(choice: string, { genes, table }: Sources): Encoding<number> {
  const { name, numbers } = uploaded(choice, table);
  if (!numbers && choice !== "degree") return { of: () => SIZE.same, legend: [] };
  const value = (gene: Gene) => (numbers ? Math.abs(numbers.get(gene.id) ?? 0) : gene.degree);
  const largest = extent(genes.map(value))[1];
  const full = numbers ? largest || 1 : Math.max(LEAST_FULL_DEGREE, largest);
  const label = numbers ? `Larger: ${name} further from 0, to ${number(largest, 2)}` : "Larger: more edges";
  return {
    of: (gene) => Math.round(SIZE.least + (SIZE.most - SIZE.least) * Math.sqrt(value(gene) / full)),
    legend: [{ label, note: true }],
  };
}
