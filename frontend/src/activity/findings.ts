/** What the figures work out from the tables. */

import type { Score } from "./results";

type Ranked = Pick<Score, "regulator" | "group">;

/** Regulators that rest on the same targets, under the best of them. */
export interface Finding<T = Score> {
  leader: T;
  others: T[];
}

/** The scores come best first, and so do the findings. */
export function findings<T extends Ranked>(scores: readonly T[]): Finding<T>[] {
  const groups = new Map<string, Finding<T>>();
  for (const score of scores) {
    const name = score.group || score.regulator;
    const found = groups.get(name);
    if (found) found.others.push(score);
    else groups.set(name, { leader: score, others: [] });
  }
  return [...groups.values()];
}

/** The values of each group, in ascending order, without the empty ones. A code that is not a place leaves one out. */
export function sortedByGroup(values: Float32Array, codes: ArrayLike<number>, groups: number): Float32Array[] {
  const lists = Array.from({ length: groups }, (): number[] => []);
  values.forEach((value, row) => {
    if (!Number.isNaN(value)) lists[codes[row] as number]?.push(value);
  });
  return lists.map((list) => Float32Array.from(list).sort());
}

export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const [below = Number.NaN, above = below] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export const mean = (values: Iterable<number>) => {
  let [sum, count] = [0, 0];
  for (const value of values) [sum, count] = [sum + value, count + 1];
  return sum / count;
};

/** The standard deviation. */
export function spread(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** In standard deviations from the mean. Constant values become 0. */
export function standardised(values: readonly number[]): number[] {
  const [centre, unit] = [mean(values), spread(values) || 1];
  return values.map((value) => (value - centre) / unit);
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The places of the levels, in the order to show them: `first`, such as the control, and then by name. */
export function levelOrder(levels: readonly string[], first: readonly string[] = []): number[] {
  const rank = (level: string) =>
    level === "" ? first.length + 1 : first.includes(level) ? first.indexOf(level) : first.length;
  const named = levels.map((level, code) => ({ level, code }));
  return named.sort((a, b) => rank(a.level) - rank(b.level) || byName(a.level, b.level)).map(({ code }) => code);
}

export interface Unit {
  name: string;
  /** How many of the stored unit it is. */
  size: number;
}

/** Times with units are stored in minutes, which nobody would use for a course of days. */
export function readableUnit(stored: string, longest: number): Unit {
  if (stored !== "min" || longest <= 120) return { name: stored, size: 1 };
  return longest <= 72 * 60 ? { name: "h", size: 60 } : { name: "d", size: 24 * 60 };
}

export function inUnit<Row extends object>(row: Row, { size }: Unit): Row {
  const converted = ([name, value]: [string, number | null]) => [
    name,
    value && /^(time|onset|peak)/.test(name) ? value / size : value,
  ];
  return Object.fromEntries(Object.entries(row).map(converted));
}
