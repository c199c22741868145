import type { Positions } from "../layout/arrangement";
import type { Box, Point } from "../layout/graph";
import { labelBox, labelSides, nodeBox, type Side } from "./labels";
import { BOW, GROUP_PADDING, LABEL, labelWidth, type Scene, type SceneEdge, type SceneNode } from "./scene";

/** Where an edge stops: a circle, or a box with these half sides. */
export interface Outline extends Point {
  halfWidth: number;
  halfHeight: number;
  round: boolean;
}

/** Pixels between the end of an edge and its gene. */
const CLEARANCE = 2;

export const tenth = (value: number) => Math.round(value * 10) / 10;
const pair = ({ x, y }: Point) => `${tenth(x)} ${tenth(y)}`;

export function enclose(boxes: readonly Box[], padding: number): Box {
  const left = Math.min(...boxes.map((box) => box.left)) - padding;
  const top = Math.min(...boxes.map((box) => box.top)) - padding;
  const width = Math.max(...boxes.map((box) => box.left + box.width)) + padding - left;
  const height = Math.max(...boxes.map((box) => box.top + box.height)) + padding - top;
  return { left, top, width, height };
}

export interface Measured {
  /** Of every node and group. */
  outlines: Map<string, Outline>;
  sides: Map<string, Side>;
  /** The box that holds everything, labels included. */
  extent: Box;
}

export function measure(scene: Scene, positions: Positions): Measured {
  const at = (node: SceneNode) => positions.get(node.id) ?? { x: 0, y: 0 };
  const boxesOf = (node: SceneNode, side: Side) => [
    nodeBox(node, at(node)),
    ...(node.label ? [labelBox(node, at(node), side)] : []),
  ];
  const outlines = new Map<string, Outline>();
  for (const node of scene.nodes) {
    outlines.set(node.id, {
      ...at(node),
      halfWidth: node.size / 2,
      halfHeight: node.size / 2,
      round: node.shape === "ellipse",
    });
  }
  const frames = scene.groups.map((group): Box => {
    const members = scene.nodes.filter((node) => node.group === group.id).flatMap((node) => boxesOf(node, "below"));
    const { left, top, width, height } = enclose(members, GROUP_PADDING);
    const x = left + width / 2;
    outlines.set(group.id, { x, y: top + height / 2, halfWidth: width / 2, halfHeight: height / 2, round: false });
    const [reach, title] = [Math.max(width, labelWidth(group.label)), LABEL.size + LABEL.gap];
    return { left: x - reach / 2, top: top - title, width: reach, height: height + title };
  });
  const sides = labelSides(scene, outlines);
  const boxes = scene.nodes.flatMap((node) => boxesOf(node, sides.get(node.id) as Side));
  return { outlines, sides, extent: enclose([...frames, ...boxes], 0) };
}

function heading(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return length > 0 ? { x: (to.x - from.x) / length, y: (to.y - from.y) / length } : { x: 1, y: 0 };
}

const shift = (point: Point, direction: Point, along: number, across = 0): Point => ({
  x: point.x + direction.x * along - direction.y * across,
  y: point.y + direction.y * along + direction.x * across,
});

function rim(outline: Outline, towards: Point): Point {
  const direction = heading(outline, towards);
  const side = Math.min(outline.halfWidth / Math.abs(direction.x), outline.halfHeight / Math.abs(direction.y));
  return shift(outline, direction, (outline.round ? outline.halfWidth : side) + CLEARANCE);
}

/** Path data for an edge's line and its head. The head is a shape, since editors recolour SVG markers badly. */
export function edgePaths(edge: Pick<SceneEdge, "head" | "width" | "curved">, source: Outline, target: Outline) {
  const middle = { x: (source.x + target.x) / 2, y: (source.y + target.y) / 2 };
  const control = shift(middle, heading(source, target), 0, edge.curved ? BOW : 0);
  const tip = rim(target, edge.curved ? control : source);
  const start = rim(source, edge.curved ? control : target);
  const direction = heading(edge.curved ? control : source, target);
  const size = 5 + 1.3 * edge.width;
  const corner = (back: number, across: number) => pair(shift(tip, direction, -back, across));
  const heads = {
    none: "",
    triangle: `M${corner(0, 0)}L${corner(size, size / 2)}L${corner(size, -size / 2)}Z`,
    tee: `M${corner(0, size * 0.7)}L${corner(2, size * 0.7)}L${corner(2, -size * 0.7)}L${corner(0, -size * 0.7)}Z`,
  };
  const end = corner(edge.head === "triangle" ? size - 1 : 0, 0);
  return { line: `M${pair(start)}${edge.curved ? `Q${pair(control)} ` : "L"}${end}`, head: heads[edge.head] };
}

/** The nearest other node in a direction, favouring those straight ahead. */
export function nextNode(positions: Positions, from: string, direction: Point): string | undefined {
  const origin = positions.get(from) as Point;
  let best: { id?: string; cost: number } = { cost: Number.POSITIVE_INFINITY };
  for (const [id, { x, y }] of positions) {
    const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const across = Math.abs((x - origin.x) * direction.y - (y - origin.y) * direction.x);
    if (along > 0 && along + 2 * across < best.cost) best = { id, cost: along + 2 * across };
  }
  return best.id;
}
