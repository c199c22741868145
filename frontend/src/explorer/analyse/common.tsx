import { Waypoints } from "lucide-preact";
import { plural } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import type { Column } from "~/ui/Table";
import { GeneLink } from "../links";
import { useExplorer } from "../state/explorer";
import { MOST_GENES, type View } from "../state/view";
import type { GeneName, Scope } from "../types";

/** Names the network that a result was computed on. */
export function ScopeNote({ scope }: { scope: Scope }) {
  const explorer = useExplorer();
  return (
    <p class="hint">
      Computed on {scope.description} ({plural(scope.edges, "edge")} among {plural(scope.genes, "gene")}), drawn or not.{" "}
      <TextButton onClick={() => explorer.select(undefined)}>Change the filter</TextButton>
    </p>
  );
}

/** A column of genes' names, which lead to their cards. A download has their ids too. */
export function geneColumn<Row extends GeneName>(header: string): Column<Row> {
  return {
    key: "gene",
    header,
    cell: (gene) => <GeneLink gene={gene} />,
    value: ({ id, label }) => ({ [header]: label, Id: id }),
  };
}

export const labelsOf = (genes: readonly GeneName[]) => genes.map(({ label }) => label).join(", ");

export function DrawButton({
  genes,
  changes,
  label = "Draw",
}: {
  genes: readonly string[];
  changes?: Partial<View>;
  label?: string;
}) {
  const explorer = useExplorer();
  return (
    <Button small icon={Waypoints} onClick={() => explorer.show(genes.slice(0, MOST_GENES), changes)}>
      {label}
    </Button>
  );
}
