import type { Value } from "~/ui/download";

/** A figure's numbers, headings first. */
export type Rows = readonly (readonly Value[])[];

/** Objects as rows under their keys. */
export const rowsOf = <T extends object>(items: readonly T[]): Rows => [
  Object.keys(items[0] ?? {}),
  ...items.map((item) => Object.values(item)),
];
