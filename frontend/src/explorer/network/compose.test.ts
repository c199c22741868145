import { expect, test } from "vitest";
import { measure } from "../drawing/geometry";
import { type Content, compose, type Link } from "./compose";
import { sizes } from "./paint";

const link = (regulator: string, target: string, more: Partial<Link> = {}): Link => ({
  name: regulator + target,
  regulator,
  target,
  sign: 1,
  directed: true,
  ...more,
});

function scene(links: Link[], more: Partial<Content> = {}) {
  const ids = new Set(links.flatMap(({ regulator, target }) => [regulator, target]));
  const genes = [...ids].map((id) => ({ id, label: id, is_regulator: true, degree: 1, in_degree: 0, out_degree: 0 }));
  return compose({ genes, links, marksRegulators: false, sizes: sizes("same", { genes }), ...more });
}

test("only a directed edge has a head, and a negative one has a bar", () => {
  const { edges, legend } = scene([
    link("a", "b"),
    link("a", "c", { sign: -1 }),
    link("b", "c", { sign: -1, directed: false }),
  ]);
  expect(edges.map(({ head }) => head)).toEqual(["triangle", "tee", "none"]);
  expect(legend.map(({ label }) => label)).toEqual(["Activation-like", "Repression-like", "Vary oppositely"]);
});

test("a complex holds its members and acts through one edge", () => {
  const complexes = [{ name: "c", members: ["a", "b", "absent"], loadings: [], variance_explained: 1, targets: ["t"] }];
  const { nodes, edges, groups } = scene([link("a", "t", { complex: "c" }), link("b", "t", { complex: "c" })], {
    complexes,
  });
  expect(groups).toEqual([{ id: "complex:c", label: "c (2 of 3)" }]);
  expect(nodes.filter(({ group }) => group).map(({ label }) => label)).toEqual(["a", "b"]);
  expect(edges).toMatchObject([{ source: "complex:c", target: "gene:t" }]);
});

test("a name keeps off the arrow that reaches its gene", () => {
  const places = { hub: [0, 0], up: [0, -100], down: [0, 100] } as const;
  const positions = new Map(Object.entries(places).map(([id, [x, y]]) => [`gene:${id}`, { x, y }]));
  const { sides } = measure(scene([link("hub", "up"), link("hub", "down")]), positions);
  expect(Object.fromEntries(sides)).toEqual({ "gene:hub": "right", "gene:up": "above", "gene:down": "below" });
});
