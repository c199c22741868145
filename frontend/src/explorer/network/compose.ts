/** From genes and edges to a scene. */

import { shorten } from "~/charts/CanvasFigure";
import { category } from "~/charts/colours";
import { extent } from "~/charts/extent";
import { colour } from "~/styles/tokens";
import { type EdgeLook, elementId, type LegendEntry, type Scene, type SceneEdge } from "../drawing/scene";
import type { View } from "../state/view";
import type { Complex, Edge, Gene } from "../types";
import { flagWords } from "../words";
import { type Encoding, keyNode } from "./paint";

/** A kind of edge with its own colour. */
export interface EdgeClass {
  label: string;
  stroke: string;
}

export interface Link extends Pick<Edge, "regulator" | "target" | "sign" | "directed"> {
  name: string | number;
  /** From 0 for the thinnest line to 1 for the widest. */
  weight?: number;
  complex?: string | null;
  /** Why it is drawn though it is not selected. */
  dash?: keyof typeof DASH_WORDS;
  halo?: keyof typeof HALOS;
  /** The run had a prior, which lacks this edge. */
  isNew?: boolean;
  /** Its target is a pathway, and no gene. */
  toPathway?: boolean;
  /** Replaces colouring by sign. */
  class?: EdgeClass;
}

export interface Content {
  genes: readonly Gene[];
  links: readonly Link[];
  complexes?: readonly Complex[];
  /** Without a regulator list every gene may regulate, and marking them all would say nothing. */
  marksRegulators: boolean;
  fills?: Encoding<string>;
  sizes: Encoding<number>;
  labels?: View["labels"];
}

const HALOS = {
  known: { label: "Known: in the prior", colour: category(2) },
  contradicted: { label: "Known, with the opposite sign", colour: category(8) },
  ppi: { label: flagWords("ppi"), colour: colour.highlight },
  needs_ppi: { label: flagWords("needs_ppi"), colour: category(3) },
};
export const DASH_WORDS = {
  predicted: "Predicted",
  between_groups: flagWords("between_groups"),
  below: "Below the cut-off",
};
const PATHWAY = { shape: "rectangle", fill: colour.highlight } as const;
const LONGEST_LABEL = 24;
/** Of an edge's line, in pixels. */
const WIDTH = { least: 1.2, most: 3 };
const PLAIN: EdgeLook = { stroke: colour.unsigned, width: 1.6, head: "none", dash: "", halo: "" };

export function dashOf({ selected, flags }: Edge): Link["dash"] {
  if (selected) return undefined;
  if (flags.predicted) return "predicted";
  return flags.between_groups ? "between_groups" : "below";
}

function haloOf({ flags, support, complex }: Edge): Link["halo"] {
  if (flags.known) return support === "contradicted" ? "contradicted" : "known";
  // A complex's frame already says where its edges come from.
  if (flags.needs_ppi && !complex) return "needs_ppi";
  return flags.ppi ? "ppi" : undefined;
}

export function linksOf(edges: readonly Edge[]): Link[] {
  const [low, high] = extent(edges.map((edge) => edge.score));
  return edges.map((edge) => ({
    ...edge,
    name: edge.rank,
    weight: high > low ? (edge.score - low) / (high - low) : undefined,
    dash: dashOf(edge),
    halo: haloOf(edge),
    isNew: edge.flags.known === false,
    toPathway: edge.flags.pathway,
  }));
}

export function signWords({ sign, directed }: Pick<Edge, "sign" | "directed">): string {
  if (sign === null) return directed ? "Regulates, sign unknown" : "Linked, sign unknown";
  // The sign is that of the transcripts' levels. A repressor that is induced with its targets has a positive one.
  if (directed) return sign > 0 ? "Activation-like" : "Repression-like";
  return sign > 0 ? "Vary together" : "Vary oppositely";
}

export const signColour = (sign: Edge["sign"]) =>
  sign === null ? colour.unsigned : sign > 0 ? colour.activation : colour.repression;

const headOf = ({ directed, sign }: Link) => (directed ? (sign === -1 ? "tee" : "triangle") : "none");

export function compose({
  genes,
  links,
  complexes = [],
  marksRegulators,
  fills,
  sizes,
  labels = "all",
}: Content): Scene {
  const { groups, groupOf } = gather(genes, links, complexes);
  const pathways = new Set(links.filter((link) => link.toPathway).map((link) => link.target));
  const nodes = genes.map((gene): Scene["nodes"][number] => {
    if (pathways.has(gene.id)) {
      const label = labels === "none" ? "" : shorten(gene.label, 2 * LONGEST_LABEL);
      return { id: elementId("gene", gene.id), label, ...PATHWAY, size: sizes.of(gene), prominent: true };
    }
    const regulator = marksRegulators && gene.is_regulator;
    const named = labels === "all" || (labels === "regulators" && gene.is_regulator);
    return {
      id: elementId("gene", gene.id),
      label: named ? shorten(gene.label, LONGEST_LABEL) : "",
      shape: regulator ? ("round-rectangle" as const) : ("ellipse" as const),
      size: sizes.of(gene),
      fill: fills?.of(gene) ?? (regulator ? colour.regulator : colour.target),
      prominent: regulator,
      group: groupOf.get(gene.id),
    };
  });
  const roles: LegendEntry[] = marksRegulators
    ? [
        { label: "Regulator", node: keyNode(fills ? colour.surface : colour.regulator, "round-rectangle") },
        { label: "Other gene", node: keyNode(fills ? colour.surface : colour.target) },
      ]
    : [];
  const legend = [
    ...roles,
    ...(pathways.size > 0 ? [{ label: "Pathway", node: keyNode(PATHWAY.fill, PATHWAY.shape) }] : []),
    ...(fills?.legend ?? []),
    ...(groups.length > 0 ? [{ label: "Complex", group: true as const }] : []),
    ...edgeLegend(links),
    ...sizes.legend,
  ];
  return { nodes, edges: join(links, groupOf), groups, legend: genes.length > 0 ? legend : [] };
}

/** A complex is framed when it acts in the picture through two or more members, or is there in full. */
function gather(genes: readonly Gene[], links: readonly Link[], complexes: readonly Complex[]) {
  const drawn = new Set(genes.map((gene) => gene.id));
  const acting = new Set(links.map((link) => link.complex));
  const groupOf = new Map<string, string>();
  const groups = complexes.flatMap(({ name, members }) => {
    const present = members.filter((member) => drawn.has(member) && !groupOf.has(member));
    const whole = present.length === members.length;
    if (present.length < 2 || !(whole || acting.has(name))) return [];
    const id = elementId("complex", name);
    for (const member of present) groupOf.set(member, id);
    return [{ id, label: shorten(name, LONGEST_LABEL) + (whole ? "" : ` (${present.length} of ${members.length})`) }];
  });
  return { groups, groupOf };
}

/** The rows of a complex's members to one target become one edge from its frame. */
function join(links: readonly Link[], groupOf: ReadonlyMap<string, string>): SceneEdge[] {
  const step = (from: string, to: string) => JSON.stringify([from, to]);
  const taken = new Set<string>();
  const edges = links.flatMap((link) => {
    const frame = groupOf.get(link.regulator);
    const framed = link.complex && frame === elementId("complex", link.complex) && frame !== groupOf.get(link.target);
    const [source, target] = [framed ? frame : elementId("gene", link.regulator), elementId("gene", link.target)];
    if (framed && taken.has(step(source, target))) return [];
    taken.add(step(source, target));
    const look: EdgeLook = {
      stroke: link.class?.stroke ?? signColour(link.sign),
      width:
        link.weight === undefined
          ? PLAIN.width
          : Math.round(5 * (WIDTH.least + (WIDTH.most - WIDTH.least) * link.weight)) / 5,
      head: headOf(link),
      dash: link.dash ?? "",
      halo: link.halo ? HALOS[link.halo].colour : "",
    };
    return [{ id: elementId("edge", link.name), source, target, ...look }];
  });
  return edges.map((edge) => ({ ...edge, curved: taken.has(step(edge.target, edge.source)) }));
}

/** Only what is in the picture is explained. */
function edgeLegend(links: readonly Link[]): LegendEntry[] {
  const kinds = new Map<string, Partial<EdgeLook>>();
  for (const link of links) {
    if (link.class) kinds.set(link.class.label, { stroke: link.class.stroke });
    if (!link.class || link.directed) {
      kinds.set(signWords(link), { stroke: link.class ? colour.ink : signColour(link.sign), head: headOf(link) });
    }
  }
  const entries = [...kinds].sort(([a], [b]) => a.localeCompare(b));
  for (const [kind, { label, colour: halo }] of Object.entries(HALOS)) {
    if (links.some((link) => link.halo === kind)) entries.push([label, { halo }]);
  }
  if (links.some((link) => link.isNew)) entries.push(["New: not in the prior", {}]);
  for (const dash of Object.keys(DASH_WORDS) as (keyof typeof DASH_WORDS)[]) {
    if (links.some((link) => link.dash === dash)) entries.push([DASH_WORDS[dash], { dash }]);
  }
  if (links.some((link) => link.weight)) entries.push(["Higher score", { width: WIDTH.most }]);
  return entries.map(([label, look]) => ({ label, edge: { ...PLAIN, ...look } }));
}
