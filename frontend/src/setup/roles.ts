import type { Kind } from "~/api/uploads";

/** Each input of a run, and the kind of file that it takes. */
export const ROLES = {
  expression: "expression",
  regulators: "regulators",
  samples: "samples",
  ppi: "ppi",
  id_map: "id_map",
  groups: "gene_sets",
} as const satisfies Record<string, Kind>;

export type Role = keyof typeof ROLES;

export const ROLE_NAMES = Object.keys(ROLES) as Role[];

export const roleOf = (kind: Kind | undefined) => ROLE_NAMES.find((role) => ROLES[role] === kind);
