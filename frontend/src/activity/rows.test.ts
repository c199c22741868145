import { expect, test } from "vitest";
import { matching, sortedBy } from "./rows";

test("empty values sort last either way", () => {
  const rows = [{ q: null }, { q: 2 }, { q: -1 }];
  expect(sortedBy(rows, { key: "q", descending: true }).map(({ q }) => q)).toEqual([2, -1, null]);
  expect(sortedBy(rows, { key: "q", descending: false }).map(({ q }) => q)).toEqual([-1, 2, null]);
});

test("a word finds its own gene first, and a list finds only its genes", () => {
  const find = (search: string) => matching(["IL6R", "IL6", "PER1"], search, (name) => [name]);
  expect([find(" il6 "), find("il6, Per1"), find("")]).toEqual([
    ["IL6", "IL6R"],
    ["IL6", "PER1"],
    ["IL6R", "IL6", "PER1"],
  ]);
});
