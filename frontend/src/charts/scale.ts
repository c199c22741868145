export type Range = readonly [number, number];

export interface Scale {
  (value: number): number;
  ticks: number[];
}

/** The least and greatest finite values, or 0 to 1 where there are none. */
export function extent(values: Iterable<number | null | undefined>): Range {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value == null || !Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low > high ? [0, 1] : [low, high];
}

/** About `wanted` round numbers within the range. */
export function ticks([low, high]: Range, wanted: number): number[] {
  const rough = (high - low) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power * 1.4 >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** Maps a domain onto pixels, leaving a margin so that no mark sits on the frame. */
export function scale(domain: Range, [start, end]: Range, wanted: number, log = false): Scale {
  const transform = log ? Math.log10 : (value: number) => value;
  const [least, most] = [transform(domain[0]), transform(domain[1])];
  const margin = (most - least) * 0.04 || 0.5;
  const [low, high] = [least - margin, most + margin];
  const place = (value: number) =>
    Math.round((start + ((transform(value) - low) / (high - low)) * (end - start)) * 10) / 10;
  return Object.assign(place, { ticks: log ? logTicks([low, high]) : ticks([low, high], wanted) });
}

function logTicks([low, high]: Range): number[] {
  const multiples = high - low > 2.5 ? [1] : [1, 2, 5];
  const powers = Array.from({ length: Math.ceil(high) - Math.floor(low) + 1 }, (_, index) => Math.floor(low) + index);
  return powers
    .flatMap((power) => multiples.map((multiple) => multiple * 10 ** power))
    .filter((value) => Math.log10(value) >= low && Math.log10(value) <= high);
}

export interface Bin {
  from: number;
  to: number;
  height: number;
}

export function histogram(values: readonly (number | null)[], bins = 24): Bin[] {
  const [low, high] = extent(values);
  const width = (high - low) / bins || 1;
  const result = Array.from({ length: bins }, (_, i) => ({
    from: low + i * width,
    to: low + (i + 1) * width,
    height: 0,
  }));
  for (const value of values) {
    const bin = value === null ? undefined : result[Math.min(bins - 1, Math.floor((value - low) / width))];
    if (bin) bin.height += 1;
  }
  return result;
}
