/** The server's messages name options as REST or the command line spells them. On a page they go by their labels. */

import { words } from "./format";

export const OPTION_LABELS = {
  orientation: "Each row of the file is",
  id_column: "Column of names",
  group_column: "Column of groups",
  score_column: "Score column",
  sign_column: "Sign column",
  pair_columns: "Regulator column",
  regulators_in: "Regulators are in",
  header: "The first row holds",
  skip_lines: "Lines above the table",
  set_aside: "What is read as data",
  keep: "What is read as data",
  sheet: "Sheet or file",
  layer: "Layer",
  organism: "Organism",
  separator: "Separator",
  decimal: "Decimal mark",
  min_score: "Lowest score",
  physical_only: "Physical interactions only",
  transform: "Scale of the values",
  variable_genes: "Most variable genes",
  remove_batch: "Remove batches",
  max_cells: "Cells or samples to draw",
  pool_size: "Cells in a random pool",
  pool_by: "Pool cells by",
  times_from_names: "Times from sample names",
  related_by: "What relates the samples",
  prior_ignore_case: "Prior ignore case",
  min_depth: "Min depth",
  max_edges: "Edges to keep",
  leave_out: "Leave out",
  id_map: "Identifier map",
  resources: "Use the resources",
  samples: "Sample sheet",
  prior: "Known targets",
  contrast: "Contrasts",
  by: "Compare within each level",
  design: "Formula",
};

const QUOTED = new Map(Object.entries(OPTION_LABELS).map(([name, label]) => [name, `“${label}”`]));

/** As in "set blocks to none (--blocks none)", where it only repeats the advice for the command line. */
const FLAGS_IN_BRACKETS = / \(--[a-z][^()]*\)/g;

const flagLabel = (name: string) => QUOTED.get(name.replaceAll("-", "_")) ?? `“${words(name.replaceAll("-", " "))}”`;

/** The user's own names, which messages put in quotes, stay as they are. */
export function withOptionLabels(message: string): string {
  const mentions =
    /options? '\w+'(?:(?:,| or| and) '\w+')*|(?<!\w)'[^']*'|(?<![\w-])--([a-z][a-z-]*)|\b([a-z_]+)(=(?=\w))?/g;
  return message
    .replace(FLAGS_IN_BRACKETS, "")
    .replace(mentions, (mention, flag?: string, bare?: string, assigned?: string) => {
      if (flag) return flagLabel(flag);
      if (!bare)
        return mention.startsWith("'") ? mention : mention.replace(/'(\w+)'/g, (all, name) => QUOTED.get(name) ?? all);
      const shown = (assigned || bare.includes("_")) && QUOTED.get(bare);
      return shown ? `${shown}${assigned ? " to " : ""}` : mention;
    });
}
