/** How many genes go up and down, and each gene's change. */

import { useMemo, useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { RunChart } from "~/explorer/RunChart";
import { count, number, plural } from "~/text/format";
import { Card, Facts } from "~/ui/Card";
import { Field } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ListTable, type Sort } from "~/ui/Table";
import { ContrastChoice, useChoices } from "./choices";
import { type Contrast, type GeneChange, useResults } from "./results";
import { matching, sortedBy } from "./rows";

export function GenesPart() {
  const [results, choices] = [useResults(), useChoices()];
  const { contrast } = choices.contrast as Contrast;
  const genes = useResource(() => results.rows("genes", { contrast }), contrast);
  const [search, setSearch] = useState("");
  return (
    <>
      <div class="row activity-choices">
        <ContrastChoice choices={choices} />
      </div>
      <Card title={`Genes in ${contrast}`}>
        <Loaded resource={genes}>{(rows) => <Counts genes={rows} fdr={Number(results.record.settings.fdr)} />}</Loaded>
        <RunChart figure="genes" choice={{ contrast }} />
      </Card>
      <Card
        title="Each gene"
        actions={
          <div class="inline-field">
            <Field label="Find genes">
              {(attributes) => (
                <input
                  {...attributes}
                  class="input"
                  type="search"
                  placeholder="Names or ids"
                  spellcheck={false}
                  value={search}
                  onInput={(event) => setSearch(event.currentTarget.value)}
                />
              )}
            </Field>
          </div>
        }
      >
        <Loaded resource={genes}>{(rows) => <GeneTable genes={rows} search={search} />}</Loaded>
      </Card>
    </>
  );
}

function Counts({ genes, fdr }: { genes: readonly GeneChange[]; fdr: number }) {
  const tested = genes.filter(({ q_value }) => q_value !== null);
  if (tested.length === 0) return <p>{plural(genes.length, "gene")} are ranked by their change, with no error rate.</p>;
  const changes = tested.flatMap((gene) =>
    Number(gene.q_value) <= fdr ? Number(gene.log2_fold_change ?? gene.t) : [],
  );
  const facts = [
    { label: "Up", value: count(changes.filter((change) => change > 0).length) },
    { label: "Down", value: count(changes.filter((change) => change < 0).length) },
    { label: "Tested", value: count(tested.length) },
    { label: "False discovery rate", value: number(fdr) },
  ];
  return <Facts large facts={facts} />;
}

const MEASURES = [
  { key: "log2_fold_change", header: "log2 fold change", sorts: "descending" },
  { key: "p_value", header: "p-value", sorts: "ascending" },
  { key: "q_value", header: "q-value", sorts: "ascending" },
  { key: "mean_expression", header: "Mean log2 expression", sorts: "descending" },
] as const;

function GeneTable({ genes, search }: { genes: readonly GeneChange[]; search: string }) {
  const measures = useMemo(() => MEASURES.filter(({ key }) => genes.some((gene) => gene[key] !== null)), [genes]);
  const isTested = measures.some(({ key }) => key === "p_value");
  const [asked, setSort] = useState<Sort>();
  const sort = asked ?? { key: isTested ? "p_value" : "log2_fold_change", descending: !isTested };
  const sorted = useMemo(() => sortedBy(genes, sort), [genes, asked]);
  const hasIds = 2 * genes.filter(({ gene, symbol }) => symbol && symbol !== gene).length > genes.length;
  return (
    <ListTable<GeneChange>
      key={JSON.stringify([search, sort])}
      label="Genes"
      download
      rows={matching(sorted, search, ({ gene, symbol }) => [symbol, gene])}
      sort={sort}
      onSort={setSort}
      empty="No gene has that name. It may have been too weakly expressed to test."
      columns={[
        { key: "name", header: "Gene", cell: ({ gene, symbol }) => symbol || gene },
        ...(hasIds ? [{ key: "gene", header: "Id", cell: ({ gene }: GeneChange) => gene }] : []),
        ...measures.map((one) => ({ ...one, numeric: true, cell: (gene: GeneChange) => number(gene[one.key]) })),
      ]}
    />
  );
}
