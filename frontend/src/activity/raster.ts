/** Cells as pixels. Writing them straight into an image takes a few milliseconds for 200,000, so a drag stays smooth. */

import { type Ramp, rampColour } from "~/charts/colours";
import { extent } from "~/charts/extent";
import { colour, diverging, sequential } from "~/styles/tokens";

/** Positions, centred, with the longer side from -0.5 to 0.5 and y downwards. */
export interface Cloud {
  xs: Float32Array;
  ys: Float32Array;
  /** The cell of each position. They are shuffled, so that no group of a sorted file hides the others. */
  cells: Uint32Array;
}

/** The point in the middle, and the magnification. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export const WHOLE: Camera = { x: 0, y: 0, zoom: 1 };
const SHADES = 64;
const MOST_SAMPLED = 20_000;

export function cloudOf(xs: Float32Array, ys: Float32Array): Cloud {
  const [[left, right], [bottom, top]] = [extent(xs), extent(ys)];
  const size = Math.max(right - left, top - bottom) || 1;
  const cells = Uint32Array.from(xs.keys());
  for (let last = cells.length - 1, state = 1; last > 0; last--) {
    state = (state * 48271) % 2147483647;
    const other = state % (last + 1);
    [cells[last], cells[other]] = [cells[other] as number, cells[last] as number];
  }
  return {
    xs: Float32Array.from(cells, (cell) => ((xs[cell] as number) - (left + right) / 2) / size),
    ys: Float32Array.from(cells, (cell) => ((bottom + top) / 2 - (ys[cell] as number)) / size),
    cells,
  };
}

/** Pixels to a unit of the cloud. */
export const magnification = (camera: Camera, width: number, height: number) =>
  0.94 * Math.min(width, height) * camera.zoom;

/** "#rrggbb" as the four bytes of a pixel. */
export function pixel(hex: string): number {
  const bytes = Uint8Array.of(...[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)), 255);
  return new Uint32Array(bytes.buffer)[0] as number;
}

/** A pixel for each value. The ramp ends at the 1st and 99th percentiles, so that a few cells do not wash out the rest. */
export function shaded(values: Float32Array, signed: boolean): { pixels: Uint32Array; ramp: Ramp } {
  const step = Math.ceil(values.length / MOST_SAMPLED);
  const sample = values.filter((value, row) => row % step === 0 && !Number.isNaN(value)).sort();
  const [least, most] = [quantile(sample, 0.01), quantile(sample, 0.99)];
  const reach = Math.max(-least, most);
  // White cells would vanish on a white page.
  const around = diverging.with(2, colour.line as (typeof diverging)[number]);
  const ramp: Ramp =
    signed && least < 0 ? { colours: around, range: [-reach, reach] } : { colours: sequential, range: [least, most] };
  const [low, span] = [ramp.range[0] || 0, ramp.range[1] - ramp.range[0] || 1];
  const shades = Uint32Array.from({ length: SHADES + 1 }, (_, shade) =>
    pixel(rampColour({ ...ramp, range: [0, SHADES] }, shade)),
  );
  const [pixels, missing] = [new Uint32Array(values.length), pixel(colour.missing)];
  for (let row = 0; row < values.length; row++) {
    pixels[row] =
      shades[Math.round(SHADES * Math.min(1, Math.max(0, ((values[row] as number) - low) / span)))] ?? missing;
  }
  return { pixels, ramp };
}

/** Draws each cell as a dot, sized so that the dots together cover a like share of any picture. */
export function paint(
  image: Uint32Array,
  width: number,
  { xs, ys, cells }: Cloud,
  pixels: Uint32Array,
  camera: Camera,
): void {
  const height = image.length / width;
  const unit = magnification(camera, width, height);
  const radius = Math.min(height / 110, Math.max(0.5, (0.26 * unit) / Math.sqrt(cells.length * camera.zoom)));
  const reach = Math.floor(radius);
  const dot: number[] = [];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      if (down * down + across * across <= reach * (reach + 0.8)) dot.push(down * width + across);
    }
  }
  const [left, top] = [width / 2 - camera.x * unit + 0.5, height / 2 - camera.y * unit + 0.5];
  image.fill(0);
  for (let place = 0; place < cells.length; place++) {
    const x = left + (xs[place] as number) * unit;
    const y = top + (ys[place] as number) * unit;
    if (!(x >= reach && x < width - reach && y >= reach && y < height - reach)) continue;
    const middle = (y | 0) * width + (x | 0);
    const fill = pixels[cells[place] as number] as number;
    for (let part = 0; part < dot.length; part++) image[middle + (dot[part] as number)] = fill;
  }
}

/** The cell nearest to a point, if one lies within the distance. */
export function nearest({ xs, ys, cells }: Cloud, x: number, y: number, within: number): number | undefined {
  let [best, least] = [-1, within ** 2];
  for (let place = 0; place < cells.length; place++) {
    const distance = ((xs[place] as number) - x) ** 2 + ((ys[place] as number) - y) ** 2;
    if (distance < least) [best, least] = [place, distance];
  }
  return cells[best];
}

/** Where to write each group's name: at its median, if the group keeps to one part of the picture. */
export function centres(cloud: Cloud, codes: Float32Array, groups: number): ({ x: number; y: number } | undefined)[] {
  const members = Array.from({ length: groups }, (): number[] => []);
  for (const [place, cell] of cloud.cells.subarray(0, MOST_SAMPLED).entries())
    members[codes[cell] as number]?.push(place);
  const spread = (places: number[]) => {
    const [xs, ys] = [cloud.xs, cloud.ys].map((values) =>
      Float32Array.from(places, (place) => values[place] as number).sort(),
    ) as [Float32Array, Float32Array];
    const size = Math.hypot(...[xs, ys].map((sorted) => quantile(sorted, 0.75) - quantile(sorted, 0.25)));
    return { x: quantile(xs, 0.5), y: quantile(ys, 0.5), size };
  };
  const whole = spread(members.flat()).size;
  return members.map(spread).map((group) => (group.size < 0.7 * whole ? group : undefined));
}

function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const [below = Number.NaN, above = below] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}
