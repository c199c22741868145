import { messageOf } from "~/api/errors";
import { plural } from "~/text/format";
import { toast } from "~/ui/toast";
import { useExplorer } from "../state/explorer";
import { MOST_GENES } from "../state/view";
import type { SubgraphRequest } from "../types";

/** Grows and shrinks the view around genes. */
export function useNeighbours() {
  const explorer = useExplorer();

  async function grow(
    expand: readonly string[],
    direction: SubgraphRequest["direction"],
    neighbours: number,
    hidden: string[],
  ) {
    const { filter } = explorer.view;
    const before = new Set(explorer.drawn);
    const request = {
      filter,
      hidden,
      direction,
      neighbours,
      genes: [...before],
      expand: [...expand],
      max_genes: MOST_GENES,
      max_edges: 1,
    };
    try {
      const { genes } = await explorer.ask.subgraph(request);
      const added = genes.map((gene) => gene.id).filter((gene) => !before.has(gene));
      if (added.length > 0) explorer.add(added);
      toast(added.length > 0 ? `Added ${plural(added.length, "gene")}.` : "There are no more under this filter.");
    } catch (error) {
      toast(messageOf(error));
    }
  }

  return {
    /** Asking for one gene's neighbours brings back those that were hidden. Growing the whole view does not. */
    add: (gene: string, direction: SubgraphRequest["direction"]) => grow([gene], direction, 15, []),
    addToAll: () => grow(explorer.drawn, "both", explorer.drawn.length > 15 ? 1 : 5, explorer.view.hidden),
  };
}
