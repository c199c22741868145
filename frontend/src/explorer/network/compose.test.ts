import { expect, test } from "vitest";
import { measure } from "../drawing/geometry";
import { type Content, compose, type Link, linksOf } from "./compose";
import { fills, sizes } from "./paint";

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

test("a fold change keeps its colour and size when the last negative gene is hidden", () => {
  const gene = (id: string) => ({ id, label: id, is_regulator: false, degree: 1, in_degree: 0, out_degree: 0 });
  const columns = [{ name: "fold", kind: "number" as const, numbers: [4, 1, -6], labels: null }];
  const look = (...ids: string[]) => {
    const sources = { genes: ids.map(gene), table: { genes: ["up", "flat", "down"], columns } };
    return [fills("column:fold", sources)?.of(gene("up")), sizes("column:fold", sources).of(gene("up"))];
  };
  expect(look("up", "flat")).toEqual(look("up", "flat", "down"));
});

test("known, new, predicted and between-group edges each look different, and the legend says how", () => {
  const kinds = [
    { selected: true, flags: { known: true } },
    { selected: true, flags: { known: true }, support: "contradicted" },
    { selected: true, flags: { known: false } },
    { selected: false, flags: { known: false, predicted: true } },
    { selected: false, flags: { known: false, between_groups: true } },
    { selected: false, flags: { known: false } },
  ];
  const { edges, legend } = scene(
    linksOf(kinds.map((kind, rank) => ({ ...link("a", `t${rank}`), rank, ...kind }) as never)),
  );
  expect(new Set(edges.map(({ dash, halo }) => dash + halo)).size).toBe(kinds.length);
  expect(legend.map(({ label }) => label).slice(1)).toEqual([
    "Known: in the prior",
    "Known, with the opposite sign",
    "New: not in the prior",
    "Predicted",
    "Only between groups",
    "Below the cut-off",
  ]);
});
