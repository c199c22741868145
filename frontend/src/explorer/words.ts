/** Plain words for the numbers on an edge. */

import { words } from "~/text/format";

export const Q_VALUE = "The share of such edges expected by chance. It measures dependence, not regulation.";

const FLAGS: Record<string, string> = {
  directed: "Direction known",
  ppi: "Proteins interact",
  needs_ppi: "Owed to the interactions",
  in_expression_only: "Found without interactions",
  in_ppi_only: "In the interaction list",
  in_both: "Found with interactions",
};

/** For a column of numbers that should line up. */
export const decimals = (value: number, places = 2) =>
  value
    .toFixed(places)
    .replace(/^-(?![0.]+$)/, "−")
    .replace("-", "");

export const flagWords = (flag: string) => FLAGS[flag] ?? words(flag);
