import { Waypoints } from "lucide-preact";
import { plural } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { useExplorer } from "../state/explorer";
import { MOST_GENES, type View } from "../state/view";
import type { Scope } from "../types";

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
