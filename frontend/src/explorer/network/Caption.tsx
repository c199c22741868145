import { count, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { useExplorer } from "../state/explorer";
import { isOverview, MOST_GENES } from "../state/view";
import type { Subgraph } from "../types";

/** Says what is drawn and what is not, with a way to draw more. */
export function Caption({ subgraph }: { subgraph: Subgraph }) {
  const explorer = useExplorer();
  const { view } = explorer;
  const { genes, edges, total_edges, omitted_genes } = subgraph;
  const doubled = (size: number) => Math.min(MOST_GENES, 2 * size);
  const thinned = total_edges > edges.length;
  let more: { label: string; act: () => void } | undefined;
  if (isOverview(view)) {
    // The overview leaves out a gene whose only partner did not fit, so a full one can be a little short.
    if (genes.length >= 0.9 * view.overview || thinned)
      more = { label: "Draw more", act: () => explorer.change({ overview: doubled(view.overview) }) };
  } else if (omitted_genes > 0) {
    more = {
      label: `${plural(omitted_genes, "more gene")} not drawn`,
      act: () => explorer.change({ neighbours: doubled(view.neighbours) }),
    };
  } else if (thinned && view.edges === "best") {
    more = { label: "Draw all", act: () => explorer.change({ edges: "all" }) };
  }
  return (
    <p class="caption hint">
      {isOverview(view) && more ? "The leading part" : "Drawn"}: {plural(genes.length, "gene")},{" "}
      {thinned ? `${count(edges.length)} of their ${count(total_edges)} edges` : plural(edges.length, "edge")}
      {more && (
        <>
          {" · "}
          <TextButton onClick={more.act}>{more.label}</TextButton>
        </>
      )}
    </p>
  );
}
