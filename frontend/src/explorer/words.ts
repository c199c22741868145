/** Plain words for the numbers on an edge. */

import { words } from "~/text/format";
import type { Edge, Summary } from "./types";

export const qValueWords = ({ method }: Summary["record"]) =>
  method === "activity"
    ? "That of the change in the regulator’s activity, and not of the edge."
    : "The share of such edges expected by chance. It measures dependence, not regulation.";

const FLAGS: Record<string, string> = {
  directed: "Direction known",
  ppi: "Proteins interact",
  needs_ppi: "Owed to the interactions",
  in_expression_only: "Found without interactions",
  in_ppi_only: "In the interaction list",
  between_groups: "Only between groups",
  indirect: "Probably indirect",
  within_groups: "Only within groups",
  extrapolated: "Extrapolated p-value",
  pathway: "Carries a pathway’s genes",
  known: "Known",
  predicted: "Predicted",
  by_perturbation: "Seen in a perturbation",
  in_both: "Found with interactions",
};

export const SUPPORT = {
  supported: "Supported",
  contradicted: "Contradicted in sign",
  not_seen: "Not seen in the regulon",
};

/** For a column of numbers that should line up. */
export const decimals = (value: number, places = 2) =>
  value
    .toFixed(places)
    .replace(/^-(?![0.]+$)/, "−")
    .replace("-", "");

export const flagWords = (flag: string) => FLAGS[flag] ?? words(flag);

export function noveltyWords({ flags, support, selected }: Pick<Edge, "flags" | "support" | "selected">): string {
  if (!flags.known) return "New";
  // A selected edge was seen, in the regulator's expression. Its card says what the rest of the regulon shows.
  if (selected && support === "not_seen") return "Known";
  return support ? `Known, ${SUPPORT[support].toLowerCase()}` : "Known";
}
