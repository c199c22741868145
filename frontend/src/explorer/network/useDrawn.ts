import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { useModules } from "../analyse/useAnalysis";
import type { Explorer } from "../state/explorer";
import { COLUMN, isOverview, MOST_GENES, same, type View } from "../state/view";
import type { SubgraphRequest } from "../types";
import { useLatest } from "../useLatest";
import { compose, linksOf } from "./compose";
import { fills, sizes } from "./paint";

/** More edges than this to a gene make a hairball. The strongest are drawn, and the page says so. */
const EDGES_A_GENE = { overview: 5 / 3, chosen: 3 };
/** So few edges are never thinned. The most is what the server will send. */
const EDGES = { alwaysReadable: 150, most: 20_000 };

function subgraphRequest(view: View): SubgraphRequest {
  const { filter, genes, focus, hidden, neighbours, overview } = view;
  if (isOverview(view)) return { filter, max_genes: overview, max_edges: Math.round(overview * EDGES_A_GENE.overview) };
  const edges = Math.max(EDGES.alwaysReadable, (genes.length + focus.length * neighbours) * EDGES_A_GENE.chosen);
  const max_edges = view.edges === "all" ? EDGES.most : Math.min(EDGES.most, edges);
  return { filter, genes, expand: focus, hidden, neighbours, max_genes: MOST_GENES, max_edges };
}

export type Drawn = ReturnType<typeof useDrawn>;

/** Loads what the view asks for, and makes the scene of it. */
export function useDrawn(explorer: Explorer) {
  const { view, summary, ask } = explorer;
  const request = subgraphRequest(view);
  const opens = (request: SubgraphRequest) => same(request, subgraphRequest(explorer.opening));
  const isOpening = opens(request);
  const loaded = useLatest(
    async (asked, signal) => (opens(asked) ? summary.opening : ask.subgraph(asked, signal)),
    request,
  );
  const last = useRef(summary.opening);
  const subgraph = isOpening ? summary.opening : (!loaded.loading && loaded.data) || last.current;
  last.current = subgraph;
  useLayoutEffect(() => {
    explorer.drawn = subgraph.genes.map((gene) => gene.id);
  }, [subgraph]);

  const modules = useModules(explorer, view.colour === "module");
  const table = useResource(
    async (signal) => (view.table && explorer.reachesProject ? ask.geneTable(view.table, signal) : null),
    view.table,
  );
  // A screen has thousands of columns, so only the first, which is the default, and those in use are loaded.
  const wanted = summary.fold_changes.filter(
    (name, at) => at === 0 || [view.colour, view.size].includes(COLUMN + name),
  );
  const own = useResource(
    async (signal) => (wanted.length > 0 ? ask.foldChanges(wanted, signal) : null),
    [summary.id, wanted],
  );
  const values = (view.table ? (table.data ?? explorer.savedTable.value) : own.data) ?? undefined;

  const scene = useMemo(() => {
    const sources = { genes: subgraph.genes, modules: modules.result?.modules, table: values };
    return compose({
      genes: subgraph.genes,
      links: linksOf(subgraph.edges).map((link) => (explorer.hasCutOff ? link : { ...link, dash: undefined })),
      complexes: summary.record.complexes,
      marksRegulators: explorer.hasRegulatorList,
      fills: fills(view.colour, sources),
      sizes: sizes(view.size, sources),
      labels: view.labels,
    });
  }, [subgraph, modules.result, values, view.colour, view.size, view.labels]);

  const waiting = !isOpening && (loaded.loading || Boolean(loaded.error));
  return { subgraph, scene, waiting, error: loaded.error, retry: loaded.reload, modules, table, values };
}
