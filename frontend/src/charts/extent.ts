export type Range = readonly [number, number];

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
