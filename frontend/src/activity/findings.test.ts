import { expect, test } from "vitest";
import { findings, inUnit, levelOrder, quantile, readableUnit, sortedByGroup, standardised } from "./findings";

test("regulators that share their evidence are one finding, led by the best", () => {
  const groups = { STAT1: "STAT1", MYC: "", IRF9: "STAT1", JUN: "" };
  const found = findings(Object.entries(groups).map(([regulator, group]) => ({ regulator, group })));
  expect(found.map(({ leader, others }) => [leader, ...others].map((score) => score.regulator))).toEqual([
    ["STAT1", "IRF9"],
    ["MYC"],
    ["JUN"],
  ]);
});

test("groups leave out empty values and samples with no group", () => {
  const groups = sortedByGroup(Float32Array.of(10, 2, Number.NaN, 5, 7), [0, 0, 1, -1, 1], 3);
  expect(groups.map((group) => [...group])).toEqual([[2, 10], [7], []]);
  expect(groups.map((group) => quantile(group, 0.25))).toEqual([4, 7, Number.NaN]);
});

test("the control comes first, and numbers in names count", () => {
  expect(levelOrder(["12 h", "", "2 h", "mock"], ["mock"])).toEqual([3, 2, 0, 1]);
});

test("a constant row of a heat map is blank", () => {
  expect([standardised([1, 3]), standardised([2, 2])]).toEqual([
    [-1, 1],
    [0, 0],
  ]);
});

test("a long course is shown in hours, and only its times are converted", () => {
  const row = { onset: 90, peak_low: null, activity: 60 };
  expect(inUnit(row, readableUnit("min", 480))).toEqual({ onset: 1.5, peak_low: null, activity: 60 });
  expect(inUnit(row, readableUnit("", 480))).toEqual(row);
});
