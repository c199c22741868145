import { expect, test } from "vitest";
import { bytes, duration, list, number, percent, plural } from "./format";

test.each([
  [0, "0"],
  [0.12345, "0.123"],
  [-1.5, "−1.5"],
  [123456, "123,456"],
  [3.21e-12, "3.2×10⁻¹²"],
  [9.99e-5, "1×10⁻⁴"],
  [2e9, "2×10⁹"],
  [null, "–"],
])("number(%s) is %s", (value, text) => expect(number(value)).toBe(text));

test("a share is only 0% or 100% when it is exactly that", () => {
  expect([0, 0.0001, 0.052, 0.5, 0.999, 1].map(percent)).toEqual(["0%", "<0.1%", "5.2%", "50%", ">99%", "100%"]);
});

test("units follow the size", () => {
  expect([0.44, 12.3, 59.7, 3700].map(duration)).toEqual(["0.4 s", "12 s", "1 min", "1 h 2 min"]);
  expect([0, 999, 2_500_000].map(bytes)).toEqual(["0 B", "999 B", "2.5 MB"]);
});

test("counts and lists read as English", () => {
  expect([plural(1, "gene"), plural(2000, "gene")]).toEqual(["1 gene", "2,000 genes"]);
  expect(list(["a", "b", "c", "d"], 2)).toBe("a, b and 2 more");
});
