/** Which side of its gene each name goes on, so that it hides no arrowhead and no other name. */

import type { Box, Point } from "../layout/graph";
import { LABEL, labelWidth, type Scene, type SceneNode } from "./scene";

/** In order of preference. */
const SIDES = ["below", "above", "right", "left"] as const;

export type Side = (typeof SIDES)[number];

/** In a larger scene a name avoids only its own gene's edges, since trying all would take too long. */
const MOST_PAIRS = 150_000;
/** What a name pays for covering something. Its own edges end in arrowheads there, and a hidden name is worst. */
const COST = { ownEdge: 3, passingEdge: 1, overlap: 12 };

export const nodeBox = ({ size }: SceneNode, { x, y }: Point): Box => ({
  left: x - size / 2,
  top: y - size / 2,
  width: size,
  height: size,
});

export function labelBox({ size, label }: SceneNode, { x, y }: Point, side: Side): Box {
  const [width, height, reach] = [labelWidth(label), LABEL.size, size / 2 + LABEL.gap];
  const left = side === "right" ? x + reach : side === "left" ? x - reach - width : x - width / 2;
  const top = side === "below" ? y + reach : side === "above" ? y - reach - height : y - height / 2;
  return { left, top, width, height };
}

const overlap = (a: Box, b: Box) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/** By Liang and Barsky's clipping, with room for an arrowhead. */
function crosses({ left, top, width, height }: Box, from: Point, to: Point): boolean {
  const within = (low: number, size: number, start: number, end: number) => {
    const [a, b] = [
      (low - LABEL.gap - start) / (end - start || 1e-9),
      (low + size + LABEL.gap - start) / (end - start || 1e-9),
    ];
    return { enters: Math.min(a, b), leaves: Math.max(a, b) };
  };
  const [x, y] = [within(left, width, from.x, to.x), within(top, height, from.y, to.y)];
  return Math.max(0, x.enters, y.enters) < Math.min(1, x.leaves, y.leaves);
}

/** `centres` holds the place of every node and group. A complex's frame is measured with its names below. */
export function labelSides({ nodes, edges }: Scene, centres: ReadonlyMap<string, Point>): Map<string, Side> {
  const at = (id: string) => centres.get(id) as Point;
  const thorough = nodes.length * (nodes.length + edges.length) <= MOST_PAIRS;
  const own = new Map(nodes.map(({ id }) => [id, [] as Scene["edges"]]));
  for (const edge of edges) for (const end of [edge.source, edge.target]) own.get(end)?.push(edge);
  const taken = thorough ? nodes.map((node) => nodeBox(node, at(node.id))) : [];

  function cost(node: SceneNode, side: Side): number {
    const box = labelBox(node, at(node.id), side);
    let total = COST.overlap * taken.filter((other) => overlap(box, other)).length;
    for (const { source, target } of thorough ? edges : (own.get(node.id) ?? [])) {
      if (crosses(box, at(source), at(target)))
        total += source === node.id || target === node.id ? COST.ownEdge : COST.passingEdge;
    }
    return total;
  }

  return new Map(
    nodes.map((node) => {
      const costs = node.group || !node.label ? [0] : SIDES.map((side) => cost(node, side));
      const side = SIDES[costs.indexOf(Math.min(...costs))] as Side;
      if (thorough && node.label) taken.push(labelBox(node, at(node.id), side));
      return [node.id, side];
    }),
  );
}
