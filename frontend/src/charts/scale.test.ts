import { expect, test } from "vitest";
import { colour, diverging } from "~/styles/tokens";
import { byCategory, byNumber, byText } from "./colours";
import { extent, histogram, scale, ticks } from "./scale";

test("ticks are round and lie within the range at any magnitude", () => {
  expect(ticks([0, 1], 5)).toEqual([0, 0.2, 0.4, 0.6, 0.8, 1]);
  for (let power = -9; power <= 9; power++) {
    const [low, high] = [-1.3 * 10 ** power, 7.7 * 10 ** power];
    const found = ticks([low, high], 5);
    expect(found.length).toBeGreaterThanOrEqual(3);
    expect(found.every((tick) => tick >= low && tick <= high)).toBe(true);
  }
});

test("a constant or empty column still has a scale", () => {
  expect(scale(extent([3, 3, null]), [0, 100], 5)(3)).toBe(50);
  expect(extent([null, Number.NaN])).toEqual([0, 1]);
});

test("a log scale spaces powers evenly", () => {
  const place = scale([1, 10000], [0, 100], 5, true);
  expect(place(100)).toBe(50);
  expect(place.ticks).toEqual([1, 10, 100, 1000, 10000]);
});

test("a histogram counts every value once", () => {
  expect(histogram([0, 1, 1, 2, null], 2).map((bin) => bin.height)).toEqual([1, 3]);
});

test("fold changes diverge from zero", () => {
  const { of } = byNumber([-1, 4]);
  expect([of(0), of(4), of(null)]).toEqual([diverging[2], diverging[4], colour.missing]);
});

test("no two categories share a colour except grey", () => {
  const { swatches } = byCategory(Array.from({ length: 30 }, (_, index) => `batch ${index}`));
  expect(new Set(swatches.map((swatch) => swatch.colour)).size).toBe(swatches.length);
  expect(swatches.at(-1)?.label).toBe("20 others");
});

test("a column of many numbers gets a ramp, and a few get swatches", () => {
  expect(byText(Array.from({ length: 30 }, (_, index) => String(index))).ramp?.range).toEqual([0, 29]);
  expect(byText(["10", "2", ""]).swatches.map((swatch) => swatch.label)).toEqual(["2", "10"]);
});
