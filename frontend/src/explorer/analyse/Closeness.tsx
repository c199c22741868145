import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { count, list, number } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { Empty, Loaded } from "~/ui/States";
import { type Column, ListTable } from "~/ui/Table";
import { useGeneList } from "../network/GeneList";
import { useExplorer } from "../state/explorer";
import type { CloseGene } from "../types";
import { DrawButton, geneColumn, ScopeNote } from "./common";

const DRAWN = 20;

const COLUMNS: Column<CloseGene>[] = [
  geneColumn("Gene"),
  {
    key: "score",
    header: "Closeness",
    help: "The share of its time that the walk spends here",
    numeric: true,
    cell: (gene) => number(gene.score, 2),
  },
  {
    key: "fold",
    header: "Over random lists",
    help: "A hub is near any list, and has about 1×",
    numeric: true,
    cell: (gene) => `${number(gene.fold, 2)}×`,
  },
  { key: "degree", header: "Edges", numeric: true, cell: (gene) => count(gene.degree) },
];

export function Closeness() {
  const explorer = useExplorer();
  const pasted = useGeneList();
  const [genes, setGenes] = useState<string[]>([]);
  const request = { filter: explorer.view.filter, genes };
  const resource = useResource(
    async (signal) => (genes.length > 0 ? explorer.ask.closeness(request, signal) : null),
    request,
  );
  return (
    <div class="columns">
      <Card
        title="Near a gene list"
        lead="Paste genes that you know to be involved. Others are ranked by how often a random walk from your list visits them."
      >
        {pasted.field}
        <div class="row">
          <Button kind="primary" disabled={pasted.genes.length === 0} onClick={() => setGenes(pasted.genes)}>
            Rank the other genes
          </Button>
        </div>
      </Card>
      <Card>
        <Loaded resource={resource}>
          {(result) =>
            result ? (
              <>
                {result.unconnected.length > 0 && (
                  <Notice level="warning">
                    Without an edge, and so not used: {list(result.unconnected.map((gene) => gene.label))}.
                  </Notice>
                )}
                <ListTable
                  label="Closest genes"
                  download
                  limit={12}
                  columns={COLUMNS}
                  rows={result.genes}
                  empty="The listed genes are linked only to each other."
                />
                <div class="row">
                  <DrawButton
                    label="Draw the list with the closest"
                    genes={[...genes, ...result.genes.slice(0, DRAWN).map((gene) => gene.id)]}
                  />
                </div>
                <ScopeNote scope={result.scope} />
              </>
            ) : (
              <Empty title="No list yet">The closest genes will be shown here.</Empty>
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}
