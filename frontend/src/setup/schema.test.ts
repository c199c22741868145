import { expect, test } from "vitest";
import { changedFrom, defaultsOf, settingsOf, shown } from "./schema";

const schema = {
  properties: {
    engines: { type: "array", items: { enum: ["pmi", "ggm"] }, default: [], title: "Engines" },
    fdr: { type: "number", default: 0.05, title: "False discovery rate" },
    ppi_strength: { anyOf: [{ type: "integer" }, { type: "null" }], default: null, title: "Ppi Strength" },
    genes: { type: "array", items: { type: "string" }, default: [] },
    measure: { type: "string", enum: ["pmi", "cmi"], default: "pmi" },
    lagged: { type: "boolean", default: true },
  },
};

test("each kind of field gets its control and a readable label", () => {
  expect(settingsOf(schema).map(({ label, control }) => `${label}: ${control}`)).toEqual([
    "Engines: choices",
    "False discovery rate: number",
    "PPI strength: integer",
    "Genes: list",
    "Measure: choice",
    "Lagged: switch",
  ]);
});

test("only what differs from the defaults counts as changed", () => {
  const values = { engines: [], fdr: 0.1, ppi_strength: null, lagged: false };
  expect(changedFrom(defaultsOf(schema), values)).toEqual({ fdr: 0.1, lagged: false });
});

test("values read as words", () => {
  expect([null, false, [], { type: ["B", "T"] }].map(shown)).toEqual(["default", "no", "default", "type: B, T"]);
});
