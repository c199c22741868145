/** The settings of an activity run that say what its design is, and how the design's card changes them. */

import type { Schema } from "~/api/client";
import type { Values } from "../schema";

export type ColumnRole = Schema<"ColumnAccount">["role"];

export const DESIGN_SETTINGS = ["contrasts", "by", "blocks", "donor", "pseudotime", "roles", "design", "spec"];

/** The roles that only one column can have, each with the setting that names that column too. */
const SINGLE: Partial<Record<ColumnRole, string>> = { by: "by", replicate: "donor", pseudotime: "pseudotime" };

export const rolesIn = (settings: Values) => (settings.roles ?? {}) as Record<string, ColumnRole>;

/**
 * The change that gives a column a role, or with none leaves its role to the data. Whatever else would hold the
 * column in its old role, or another column in the new one, gives way.
 */
export function withRole(settings: Values, column: string, was: ColumnRole | undefined, role?: ColumnRole): Values {
  const isTaken = (other: ColumnRole) => other === role && Boolean(SINGLE[other]);
  const others = Object.entries(rolesIn(settings)).filter(([name, other]) => name !== column && !isTaken(other));
  const singles = Object.entries(SINGLE).filter(([other, name]) => other === role || settings[name] === column);
  return {
    ...Object.fromEntries(singles.map(([, name]) => [name, undefined])),
    ...((was === "contrast" || role === "contrast") && { contrasts: undefined }),
    blocks: ((settings.blocks ?? []) as string[]).filter((name) => name !== column),
    roles: Object.fromEntries(role ? [...others, [column, role]] : others),
    design: undefined,
    spec: undefined,
  };
}

/** A formula says what is compared and adjusted for, so it takes the place of every other choice but `by`. */
export function withFormula(formula: string): Values {
  const cleared = DESIGN_SETTINGS.filter((name) => name !== "by").map((name) => [name, undefined]);
  return { ...Object.fromEntries(cleared), design: formula.trim() || undefined };
}
