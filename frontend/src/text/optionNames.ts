/** The server's messages name options as REST spells them. On a page they go by the label of their control. */

export const OPTION_LABELS = {
  orientation: "Each row of the file is",
  id_column: "Column of names",
  group_column: "Column of groups",
  score_column: "Score column",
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
};

const QUOTED = new Map(Object.entries(OPTION_LABELS).map(([name, label]) => [name, `“${label}”`]));

/** The user's own names, which messages put in quotes, stay as they are. */
export function withOptionLabels(message: string): string {
  const mentions = /options? '\w+'(?:(?:,| or| and) '\w+')*|(?<!\w)'[^']*'|\b([a-z_]+)(=(?=\w))?/g;
  return message.replace(mentions, (mention, bare?: string, assigned?: string) => {
    if (!bare)
      return mention.startsWith("'") ? mention : mention.replace(/'(\w+)'/g, (all, name) => QUOTED.get(name) ?? all);
    const shown = (assigned || bare.includes("_")) && QUOTED.get(bare);
    return shown ? `${shown}${assigned ? " to " : ""}` : mention;
  });
}
