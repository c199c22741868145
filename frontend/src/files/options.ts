import type { Dataset } from "~/api/uploads";

const UNSET: Record<string, unknown> = { set_aside: [], keep: [], pair_columns: [], physical_only: true };

/** Whether exactly these reading options are set. */
export const isReadAs = ({ options }: Dataset, set: Record<string, unknown>) =>
  Object.entries(options).every(
    ([name, value]) => JSON.stringify(value) === JSON.stringify(set[name] ?? UNSET[name] ?? null),
  );
