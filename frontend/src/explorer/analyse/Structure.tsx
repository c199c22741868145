import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { Chart } from "~/charts/Chart";
import { count, number } from "~/text/format";
import { Card, Facts } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { ListTable, type Sort } from "~/ui/Table";
import { useExplorer } from "../state/explorer";
import type { Centrality, Degrees } from "../types";
import { decimals } from "../words";
import { geneColumn, ScopeNote } from "./common";
import { Finished, useAnalysis } from "./useAnalysis";

const MEASURES = {
  degree: { header: "Edges", help: "How many genes it is linked to." },
  betweenness: { header: "Betweenness", help: "The share of shortest paths between other genes that pass through it." },
  clustering: { header: "Clustering", help: "The share of pairs of its neighbours that are linked." },
};

type Measure = keyof typeof MEASURES;

export function Structure() {
  const explorer = useExplorer();
  const { filter } = explorer.view;
  const degrees = useResource((signal) => explorer.ask.degrees(filter, signal), filter);
  const job = useAnalysis(explorer, { kind: "centrality", filter });
  return (
    <div class="columns">
      <Card
        title="Hubs and bottlenecks"
        lead="A hub has many edges. A gene of high betweenness joins parts that are otherwise far apart."
      >
        <Finished job={job} label="Measuring centrality">
          {(result) => <Hubs result={result} />}
        </Finished>
      </Card>
      <Card
        title="Degree distribution"
        lead="In most regulatory networks, many genes have few edges and a few have many."
      >
        <Loaded resource={degrees}>{(data) => <Distribution degrees={data} />}</Loaded>
        {job.result && (
          <Facts
            facts={[
              {
                label: "Connected parts",
                value: count(job.result.components),
                meaning: "Groups of genes with no edge to any other group.",
              },
              {
                label: "Mean clustering",
                value: number(job.result.mean_clustering, 2),
                meaning: "How often two neighbours of a gene are linked to each other, from 0 to 1.",
              },
            ]}
          />
        )}
      </Card>
    </div>
  );
}

function Hubs({ result }: { result: Centrality }) {
  const [sort, setSort] = useState<Sort>({ key: "degree", descending: true });
  const key = sort.key as Measure;
  type Row = Centrality["genes"][number];
  return (
    <>
      <Notices notices={result.notices} />
      <ListTable<Row>
        key={JSON.stringify(sort)}
        label="Central genes"
        download
        limit={12}
        rows={result.genes.toSorted((a, b) => (a[key] - b[key]) * (sort.descending ? -1 : 1))}
        sort={sort}
        onSort={setSort}
        empty="No edge passes the filter."
        columns={[
          geneColumn("Gene"),
          ...Object.entries(MEASURES).map(([key, words]) => ({
            key,
            ...words,
            numeric: true,
            sorts: "descending" as const,
            cell: (gene: Row) => (key === "degree" ? count(gene.degree) : decimals(gene[key as Measure], 3)),
          })),
        ]}
      />
      <ScopeNote scope={result.scope} />
    </>
  );
}

function Distribution({ degrees: { total, outgoing, incoming } }: { degrees: Degrees }) {
  return <Chart plot={{ figure: "degrees", total, outgoing, incoming }} empty="No edge passes the filter." />;
}
