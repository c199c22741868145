import { expect, test } from "vitest";
import { type Curve, standardised } from "./curves";

const curve = (gene: string, series: string, samples: (number | null)[]): Curve => ({
  gene,
  series,
  samples,
  levels: samples,
  sampleTimes: [],
  times: [],
  lower: [],
  upper: [],
});

test("a gene is scaled over all its series, so that a shift between them stays", () => {
  const scaled = standardised([
    curve("a", "wild type", [10, null]),
    curve("a", "mutant", [14]),
    curve("flat", "mutant", [5, 5]),
  ]);
  expect(scaled.map(({ levels }) => levels)).toEqual([[-1, null], [1], [0, 0]]);
});
