/** Sorting and searching a table that the page holds. */

import type { Sort } from "~/ui/Table";

/** By a column of numbers, with the empty ones last. Without a sort, as they are. */
export function sortedBy<Row extends object>(rows: readonly Row[], sort?: Sort): readonly Row[] {
  if (!sort) return rows;
  const of = (row: Row) => row[sort.key as keyof Row] as number | null;
  const last = (row: Row) => Number(of(row) === null);
  return rows.toSorted((a, b) => last(a) - last(b) || (Number(of(a)) - Number(of(b))) * (sort.descending ? -1 : 1));
}

/** One word finds the names that hold it, with its own name first. A pasted list finds exactly its names. */
export function matching<Row>(rows: readonly Row[], search: string, namesOf: (row: Row) => string[]): readonly Row[] {
  const words = new Set(search.toLowerCase().match(/[^\s,;]+/g));
  if (words.size === 0) return rows;
  const names = (row: Row) => namesOf(row).map((name) => name.toLowerCase());
  const exact = rows.filter((row) => names(row).some((name) => words.has(name)));
  const [word = ""] = words;
  if (words.size > 1) return exact;
  return [...new Set([...exact, ...rows.filter((row) => names(row).some((name) => name.includes(word)))])];
}
