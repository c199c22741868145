import { describe, expect, test } from "vitest";
import { arrange, type Request } from "./arrange";
import { LAYOUTS, type LayoutName } from "./arrangement";
import type { Point } from "./graph";

const RADIUS = 20;

/** Three linked hubs of twelve targets each, a separate pair, and a gene alone. */
function request(changes: Partial<Request> = {}): Request {
  const hubs = ["A", "B", "C"];
  const pairs = hubs.flatMap((hub) => Array.from({ length: 12 }, (_, index) => [hub, `${hub}${index}`]));
  pairs.push(["A", "B"], ["A", "C"], ["B", "C0"], ["P", "Q"]);
  return {
    layout: "force",
    nodes: [...new Set([...pairs.flat(), "alone"])].map((id) => ({ id, radius: RADIUS })),
    links: pairs.map(([source = "", target = ""]) => ({ source, target, directed: true })),
    known: new Map(),
    pinned: false,
    aspect: 1.3,
    ...changes,
  };
}

const distance = (a?: Point, b?: Point) => Math.hypot((a?.x ?? NaN) - (b?.x ?? NaN), (a?.y ?? NaN) - (b?.y ?? NaN));

describe.each(Object.keys(LAYOUTS) as LayoutName[])("%s", (layout) => {
  test("places every node clear of the others, the same way each time", () => {
    const positions = arrange(request({ layout }));
    const points = [...positions.values()];
    expect(points).toHaveLength(request().nodes.length);
    const gaps = points.flatMap((a, index) => points.slice(0, index).map((b) => distance(a, b)));
    expect(Math.min(...gaps)).toBeGreaterThan(1.7 * RADIUS);
    expect(arrange(request({ layout }))).toEqual(positions);
  });

  test("keeps other genes out of a complex's frame", () => {
    const members = ["A1", "B2", "P"];
    const nodes = request().nodes.map((node) => (members.includes(node.id) ? { ...node, group: "complex" } : node));
    const positions = [...arrange(request({ layout, nodes }))];
    const inside = positions.filter(([id]) => members.includes(id)).map(([, point]) => point);
    const within = (point: Point, axis: "x" | "y") =>
      inside.some((member) => member[axis] - RADIUS < point[axis]) &&
      inside.some((member) => member[axis] + RADIUS > point[axis]);
    const framed = positions.filter(([, point]) => within(point, "x") && within(point, "y")).map(([id]) => id);
    expect(framed.sort()).toEqual(members);
  });

  test("copes with nothing to place", () => {
    expect(arrange(request({ layout, nodes: [], links: [] })).size).toBe(0);
  });
});

test("layers put a regulator above its targets", () => {
  const positions = arrange(request({ layout: "layers" }));
  const [top, middle, bottom] = ["A", "B", "B3"].map((id) => positions.get(id)?.y ?? NaN) as [number, number, number];
  expect(top).toBeLessThan(middle);
  expect(middle).toBeLessThan(bottom);
});

test("pinned genes stay, and a new neighbour lands near its own", () => {
  const known = new Map(arrange(request()));
  known.delete("Q");
  known.delete("alone");
  const positions = arrange(request({ known, pinned: true }));
  for (const [id, point] of known) expect(positions.get(id)).toEqual(point);
  expect(distance(positions.get("Q"), positions.get("P"))).toBeLessThan(150);
});
