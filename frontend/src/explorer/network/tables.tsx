import { useState } from "preact/hooks";
import { usePaged } from "~/api/paged";
import { count, number, percent } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Loaded } from "~/ui/States";
import { type Column, type Sort, Table } from "~/ui/Table";
import { elementId } from "../drawing/scene";
import { EdgeGlyph, GeneLink, regulatorOf, targetOf } from "../links";
import { allPages } from "../questions";
import { type Explorer, useExplorer } from "../state/explorer";
import { COLUMN } from "../state/view";
import type { Edge, Filter, Gene, GeneTable, Query } from "../types";
import { flagWords, noveltyWords, qValueWords } from "../words";

function edgeColumns(explorer: Explorer): Column<Edge>[] {
  const { record, methods, flags, ladder } = explorer.summary;
  const numeric = (key: string, header: string, sorts: Column<Edge>["sorts"], cell: Column<Edge>["cell"]) => ({
    key,
    header,
    sorts,
    cell,
    numeric: true,
    help: record.columns[key],
  });
  const columns: (Column<Edge> | false)[] = [
    numeric("rank", "Rank", "ascending", (edge) => count(edge.rank)),
    {
      key: "regulator",
      header: "Regulator",
      sorts: "ascending",
      cell: (edge) => <GeneLink gene={regulatorOf(edge)} />,
    },
    {
      key: "sign",
      header: "Edge",
      sorts: "ascending",
      cell: (edge) => (
        <TextButton onClick={() => explorer.select(elementId("edge", edge.rank))}>
          <EdgeGlyph edge={edge} /> Evidence<span class="visually-hidden"> for rank {edge.rank}</span>
        </TextButton>
      ),
    },
    { key: "target", header: "Target", sorts: "ascending", cell: (edge) => <GeneLink gene={targetOf(edge)} /> },
    numeric("score", "Score", "descending", (edge) => number(edge.score)),
    ladder.some((rung) => rung.q_value !== null) && {
      ...numeric("q_value", "q-value", "ascending", (edge) => number(edge.q_value, 2)),
      help: qValueWords(record),
    },
    "stability" in record.columns && numeric("stability", "Stability", "descending", (edge) => percent(edge.stability)),
    ...methods.map((method) =>
      numeric(`rank_${method}`, `${method} rank`, "ascending", (edge) => count(edge.ranks[method])),
    ),
    record.complexes.length > 0 && { key: "complex", header: "Complex", cell: (edge) => edge.complex },
    flags.includes("known") && {
      key: "known",
      header: "Known or new",
      help: record.columns.known,
      sorts: "descending",
      cell: noveltyWords,
    },
    ...["selected", ...flags.filter((flag) => flag !== "directed" && flag !== "known")].map((key) => ({
      key,
      header: flagWords(key),
      help: record.columns[key],
      sorts: "descending" as const,
      cell: (edge: Edge) => ((key === "selected" ? edge.selected : edge.flags[key]) ? "Yes" : "No"),
    })),
  ];
  return columns.filter((column) => column !== false);
}

export function EdgeTable({ filter, limit }: { filter: Query<"/counts">; limit: number }) {
  const explorer = useExplorer();
  const [sort, setSort] = useState<Sort>({ key: "rank", descending: false });
  const query = { ...filter, sort: sort.key, descending: sort.descending };
  const { paging, ...resource } = usePaged((page, signal) => explorer.ask.edges({ ...query, ...page }, signal), query, {
    limit,
  });
  return (
    <Loaded resource={resource}>
      {({ items }) => (
        <Table
          label="Edges"
          columns={edgeColumns(explorer)}
          rows={items}
          download={explorer.ask.exportAddress({ ...query, format: "tsv" })}
          empty="No edge passes the filter."
          sort={sort}
          onSort={setSort}
          paging={paging}
          isCurrent={(edge) => explorer.selected.value === elementId("edge", edge.rank)}
        />
      )}
    </Loaded>
  );
}

const degree = (key: "degree" | "out_degree" | "in_degree", header: string, help: string): Column<Gene> => ({
  key,
  header,
  help,
  numeric: true,
  sorts: "descending",
  cell: (gene) => count(gene[key]),
});

const GENE_COLUMNS: Column<Gene>[] = [
  { key: "label", header: "Gene", sorts: "ascending", cell: (gene) => <GeneLink gene={gene} /> },
  { key: "id", header: "Id", cell: (gene) => gene.id },
  {
    key: "is_regulator",
    header: "May regulate",
    sorts: "descending",
    cell: (gene) => (gene.is_regulator ? "Yes" : "No"),
  },
  degree("degree", "Edges", "In the filtered network, with or without direction"),
  degree("out_degree", "Targets", "Directed edges that leave it"),
  degree("in_degree", "Regulators", "Directed edges that reach it"),
];

/** The values that colour or size the genes. */
function valueColumns(values: GeneTable | undefined): Column<Gene>[] {
  const rows = new Map(values?.genes.map((gene, row) => [gene, row]));
  return (values?.columns ?? []).map(({ name, numbers, labels }) => {
    const value = (gene: Gene) => (numbers ?? labels)?.[rows.get(gene.id) ?? -1];
    const cell = (gene: Gene) => (numbers ? number(value(gene) as number | undefined) : value(gene));
    return { key: COLUMN + name, header: name, numeric: Boolean(numbers), value, cell };
  });
}

export function GenesTable({ filter, limit, values }: { filter: Filter; limit: number; values?: GeneTable }) {
  const explorer = useExplorer();
  const [sort, setSort] = useState<Sort>({ key: "degree", descending: true });
  const query = { ...filter, sort: sort.key as Query<"/genes">["sort"], descending: sort.descending };
  const { paging, ...resource } = usePaged((page, signal) => explorer.ask.genes({ ...query, ...page }, signal), query, {
    limit,
  });
  return (
    <Loaded resource={resource}>
      {({ items }) => (
        <Table
          label="Genes"
          columns={[...GENE_COLUMNS, ...valueColumns(values)]}
          rows={items}
          download={() => allPages((page) => explorer.ask.genes({ ...query, ...page }))}
          empty="No gene has an edge under the filter."
          sort={sort}
          onSort={setSort}
          paging={paging}
          isCurrent={(gene) => explorer.selected.value === elementId("gene", gene.id)}
        />
      )}
    </Loaded>
  );
}
