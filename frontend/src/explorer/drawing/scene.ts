/** What to draw, with nothing left to decide. The canvas and the exported figure both follow it, so they agree. */

import type { Ramp } from "~/charts/colours";

export interface NodeLook {
  shape: "ellipse" | "round-rectangle" | "rectangle";
  size: number;
  fill: string;
}

export interface SceneNode extends NodeLook {
  id: string;
  label: string;
  /** Regulators' names are set in bold. */
  prominent: boolean;
  group?: string;
}

export interface EdgeLook {
  stroke: string;
  width: number;
  head: "none" | "triangle" | "tee";
  /** Empty for a solid line. */
  dash: keyof typeof DASHES | "";
  /** The colour of a band behind the edge, if it is known or has to do with a protein interaction. */
  halo: string;
}

export interface SceneEdge extends EdgeLook {
  id: string;
  /** A node or a group. */
  source: string;
  target: string;
  /** Bowed to one side, to keep clear of the edge that runs the other way. */
  curved: boolean;
}

export interface SceneGroup {
  id: string;
  label: string;
}

export type LegendEntry = { label: string } & (
  | { node: NodeLook }
  | { edge: EdgeLook }
  | { ramp: Ramp }
  | { group: true }
  | { note: true }
);

export interface Scene {
  nodes: SceneNode[];
  edges: SceneEdge[];
  groups: SceneGroup[];
  legend: LegendEntry[];
}

export const LABEL = { size: 12, gap: 3 };
export const GROUP_PADDING = 7;
/** Pixels by which a curved edge's control point stands off the straight line. */
export const BOW = 16;
export const HALO = { width: 3, opacity: 0.45 };
/** Lengths of dash and gap, in turn. */
export const DASHES = { below: [5, 3], predicted: [2, 3], between_groups: [10, 3, 2, 3] };
export const EDGE_OPACITY = 0.8;

/** Near enough for Helvetica, and the same in every browser, so that a layout is too. */
export function labelWidth(label: string): number {
  const ems = (letter: string) =>
    /[ijlrftI .,()-]/.test(letter) ? 0.32 : /[a-ln-vx-z\d]/.test(letter) ? 0.58 : /[mwMW]/.test(letter) ? 0.88 : 0.72;
  return LABEL.size * [...label].reduce((sum, letter) => sum + ems(letter), 0);
}

/** The room that a node needs around its centre, with its label. */
export const footprint = (node: SceneNode) => Math.max(node.size / 2 + LABEL.size, labelWidth(node.label) / 2 + 4);

export type ElementKind = "gene" | "edge" | "complex";

export interface Selection {
  kind: ElementKind;
  name: string;
}

/** Genes, edges and complexes share one space of ids on the canvas, and a gene may be called anything. */
export const elementId = (kind: ElementKind, name: string | number) => `${kind}:${name}`;

export function selectionOf(id: string): Selection | undefined {
  const [, kind, name] = /^(gene|edge|complex):(.+)$/s.exec(id) ?? [];
  return name ? { kind: kind as ElementKind, name } : undefined;
}
