import { expect, test } from "vitest";
import { colour } from "~/styles/tokens";
import { centres, cloudOf, nearest, paint, pixel, shaded, WHOLE } from "./raster";

const corners = cloudOf(Float32Array.of(0, 10, 0, Number.NaN), Float32Array.of(0, 0, 10, 5));

test("each cell is painted in its own colour, with y upwards", () => {
  const image = new Uint32Array(100 * 100);
  paint(image, 100, corners, Uint32Array.of(1, 2, 3, 4), WHOLE);
  expect([image[97 * 100 + 3], image[97 * 100 + 97], image[3 * 100 + 3]]).toEqual([1, 2, 3]);
  expect(image.includes(4)).toBe(false);
});

test("the pointer finds the cell under it, and none in empty space", () => {
  expect([nearest(corners, 0.49, 0.5, 0.05), nearest(corners, 0, 0, 0.05)]).toEqual([1, undefined]);
});

test("one extreme cell does not set the colours, and an empty value is grey", () => {
  const values = Float32Array.from({ length: 1000 }, (_, row) => (row % 3) - 1);
  values.set([500, Number.NaN]);
  const { ramp, pixels } = shaded(values, true);
  expect([ramp.range, pixels[0], pixels[1]]).toEqual([[-1, 1], pixels[2], pixel(colour.missing)]);
});

test("groups that are mixed throughout get no name on the picture", () => {
  const xs = Float32Array.from({ length: 400 }, (_, row) => row);
  const cloud = cloudOf(xs, xs);
  expect(
    centres(
      cloud,
      xs.map((x) => x % 2),
      2,
    ),
  ).toEqual([undefined, undefined]);
  expect(
    centres(
      cloud,
      xs.map((x) => Number(x >= 200)),
      2,
    ).map((centre) => Math.sign(centre?.x ?? 0)),
  ).toEqual([-1, 1]);
});
