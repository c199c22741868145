/** Layouts of one connected part that follow a rule, with no simulation. */

import { type Body, hub, levels, span, spanningTree } from "./graph";

const TURN = 2 * Math.PI;
const RING_GAP = 70;
const LAYER_GAP = 60;

const widest = (bodies: readonly Body[]) => Math.max(...bodies.map((body) => body.radius));

/** The best connected gene at the centre, and a ring for each step away. Every branch keeps its own wedge. */
export function rings(bodies: Body[]): void {
  const tree = spanningTree([hub(bodies)]);
  const childrenOf = (body: Body) => tree.children.get(body) ?? [];
  const room = new Map<Body, number>();
  const roomOf = (body: Body) => room.get(body) as number;
  const ringOf = (body: Body) => Math.max(1, tree.depth.get(body) as number);
  const branchRoom = (body: Body) => childrenOf(body).reduce((sum, child) => sum + roomOf(child), 0);
  for (const body of tree.order.toReversed())
    room.set(body, Math.max((2 * body.radius) / ringOf(body), branchRoom(body)));

  const root = tree.order[0] as Body;
  const gap = Math.max(RING_GAP, 2 * widest(bodies), branchRoom(root) / TURN);
  const wedges = new Map([[root, { start: -Math.PI, angle: TURN }]]);
  for (const body of tree.order) {
    let { start, angle } = wedges.get(body) as { start: number; angle: number };
    const distance = gap * (tree.depth.get(body) as number);
    body.x = distance * Math.cos(start + angle / 2);
    body.y = distance * Math.sin(start + angle / 2);
    const scale = angle / branchRoom(body);
    for (const child of childrenOf(body)) {
      wedges.set(child, { start, angle: roomOf(child) * scale });
      start += roomOf(child) * scale;
    }
  }
}

const regulates = (body: Body) => body.targets.length > 0;

/** Regulators above their targets, with the genes that regulate nothing lowest. A long layer wraps into several rows. */
export function layers(bodies: Body[]): void {
  // The width grows with the root of the genes' total span, so that a large network keeps its proportions.
  const widthLimit = Math.max(600, 20 * Math.sqrt(span(bodies)));
  const byDepth = levels(spanningTree(topRegulators(bodies)));
  const regulatorLayers = byDepth.map((layer) => layer.filter(regulates)).filter((layer) => layer.length > 0);
  let y = 0;
  if (regulatorLayers.length === 0) {
    for (const layer of byDepth) y = placeLayer(layer, y, widthLimit);
    return;
  }
  for (const layer of regulatorLayers) y = placeLayer(layer, y, widthLimit, Math.min(widthLimit, span(bodies)));
  const targets = byDepth.flat().filter((body) => !regulates(body));
  placeLayer(
    targets.toSorted((a, b) => underRegulators(a) - underRegulators(b)),
    y,
    widthLimit,
  );
}

/** The regulators that nothing regulates or, where there are none, the best connected gene. */
function topRegulators(bodies: Body[]): Body[] {
  const regulated = new Set(bodies.flatMap((body) => body.targets));
  const tops = spanningTree([hub(bodies)]).order.filter((body) => regulates(body) && !regulated.has(body));
  return tops.length > 0 ? tops : [hub(bodies)];
}

/** The mean x of the regulators that a gene is linked to. */
function underRegulators(body: Body): number {
  const regulators = body.links.filter(regulates);
  return regulators.reduce((sum, { x }) => sum + x, 0) / (regulators.length || 1);
}

/** Places a layer from `top` down, in staggered rows stretched to `leastWidth`. Gives the next layer's top. */
function placeLayer(layer: Body[], top: number, widthLimit: number, leastWidth = 0): number {
  const rows = Math.min(layer.length, Math.ceil(span(layer) / widthLimit));
  let y = top;
  for (let index = 0; index < rows; index++) {
    const row = layer.filter((_, position) => position % rows === index);
    const stretch = Math.max(1, leastWidth / span(row));
    let x = (-stretch * span(row)) / 2 + (index % 2) * widest(row);
    for (const body of row) {
      body.x = x + stretch * body.radius;
      body.y = y + widest(row);
      x += 2 * stretch * body.radius;
    }
    y += 2 * widest(row);
  }
  return y + LAYER_GAP;
}

/** One circle, with each gene near its neighbours. */
export function circle(bodies: Body[]): void {
  const tree = spanningTree([hub(bodies)]);
  const around = (body: Body): Body[] => [body, ...(tree.children.get(body) ?? []).flatMap(around)];
  const length = span(bodies);
  // Neighbours are a chord apart, which on a small circle is well short of their arc.
  const radius = bodies.length > 1 ? length / TURN + widest(bodies) : 0;
  let travelled = 0;
  for (const body of around(tree.order[0] as Body)) {
    const angle = (TURN * (travelled + body.radius)) / length;
    body.x = radius * Math.sin(angle);
    body.y = -radius * Math.cos(angle);
    travelled += 2 * body.radius;
  }
}
