/** Pathways and gene sets, with the regulators that carry their genes. */

import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { RunChart } from "~/explorer/RunChart";
import { useExplorer } from "~/explorer/state/explorer";
import { count, list, number, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ListTable, type Sort, Table } from "~/ui/Table";
import { type Choices, ContrastChoice, useChoices } from "./choices";
import { type Contrast, namesIn, type Pathway, useResults } from "./results";
import { sortedBy } from "./rows";

export function PathwaysPart() {
  const [results, choices] = [useResults(), useChoices()];
  const { contrast, tested } = choices.contrast as Contrast;
  const collections = results.levels("pathways", "collection");
  const [collection, setCollection] = useState(collections[0] ?? "");
  const [picked, setPicked] = useState("");
  const pathways = useResource(() => results.rows("pathways", { contrast, collection }), [contrast, collection]);
  const rows = pathways.data ?? [];
  const current = rows.find(({ pathway }) => pathway === picked) ?? rows.find(({ selected }) => selected) ?? rows[0];
  const picking = { current: current?.pathway, onPick: setPicked };
  return (
    <>
      <div class="row activity-choices">
        <ContrastChoice choices={choices} />
        {collections.length > 1 && (
          <div class="inline-field">
            <Select
              label="Collection"
              value={collection}
              onChange={setCollection}
              options={collections.map((value) => ({ value, label: value }))}
            />
          </div>
        )}
      </div>
      <Loaded resource={pathways}>
        {() => (
          <>
            <div class="activity-pair">
              <Card title={contrast} lead={`A pathway that ${collection} lacks shows as its nearest one.`}>
                <RunChart
                  figure="pathways"
                  choice={{ contrast, collection }}
                  {...picking}
                  empty="None was scored here."
                />
              </Card>
              {current && <PathwayCard pathway={current} tested={tested} choices={choices} />}
            </div>
            {results.contrasts.length > 1 && (
              <Card title="In every contrast">
                <RunChart figure="pathway_dot_plot" choice={{ collection }} {...picking} empty="None is selected." />
              </Card>
            )}
            <Card title={`All ${plural(rows.length, "pathway")}`}>
              <PathwayTable key={[contrast, collection].join()} rows={rows} tested={tested} {...picking} />
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}

function PathwayCard({ pathway: row, tested, choices }: { pathway: Pathway; tested: boolean; choices: Choices }) {
  const [explorer, results] = [useExplorer(), useResults()];
  const { contrast, collection, pathway } = row;
  const where = { contrast, collection, pathway };
  const links = useResource(() => results.rows("pathway_links", where), where);
  const facts = [`Score ${number(row.score)}`, tested && `q = ${number(row.q_value, 2)}`, plural(row.genes, "gene")];
  function open(regulator: string) {
    choices.choose({ regulator });
    explorer.open("activity/ranking");
  }
  return (
    <section id="pathway" tabIndex={-1} class="card stack" aria-label={`Evidence for ${pathway}`}>
      <div class="stack tight">
        <div class="row">
          <h2 class="wraps">{pathway.replaceAll("_", " ")}</h2>
          {tested && (
            <Badge level={row.selected ? "good" : undefined}>{row.selected ? "Selected" : "Not selected"}</Badge>
          )}
        </div>
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <RunChart figure="pathway_by_group" choice={where} />
      <dl class="activity-names small">
        {tested && (
          <>
            <dt>Its two tests</dt>
            <dd>
              Its genes move more than others: p = {number(row.p_genes, 2)}. Replicates agree: p ={" "}
              {number(row.p_replicates, 2)}.
            </dd>
          </>
        )}
        <dt>Carried by</dt>
        <dd>{list(namesIn(row.leading_genes), 12) || "No gene"}</dd>
      </dl>
      {links.data && links.data.length > 0 && (
        <>
          <Table
            label="Regulators that carry its genes"
            rows={links.data}
            columns={[
              {
                key: "regulator",
                header: "Carried by the targets of",
                cell: ({ regulator }) => <TextButton onClick={() => open(regulator)}>{regulator}</TextButton>,
              },
              { key: "shared", header: "Genes", numeric: true, cell: ({ shared }) => count(shared) },
              { key: "genes", header: "Led by", cell: ({ genes }) => namesIn(genes).slice(0, 4).join(", ") },
            ]}
          />
          <p class="hint">Sharing genes does not say which acts first.</p>
        </>
      )}
    </section>
  );
}

interface TableProps {
  rows: readonly Pathway[];
  tested: boolean;
  current?: string;
  onPick: (pathway: string) => void;
}

function PathwayTable({ rows, tested, current, onPick }: TableProps) {
  const [sort, setSort] = useState<Sort>();
  const numeric = (key: "score" | "q_value" | "genes", header: string) =>
    ({
      key,
      header,
      numeric: true,
      sorts: key === "q_value" ? "ascending" : "descending",
      cell: (row: Pathway) => number(row[key]),
    }) as const;
  function open(pathway: string) {
    onPick(pathway);
    document.getElementById("pathway")?.focus();
  }
  return (
    <ListTable<Pathway>
      label="Pathways"
      download
      rows={sortedBy(rows, sort)}
      sort={sort}
      onSort={setSort}
      isCurrent={({ pathway }) => pathway === current}
      columns={[
        {
          key: "pathway",
          header: "Pathway",
          cell: ({ pathway }) => <TextButton onClick={() => open(pathway)}>{pathway.replaceAll("_", " ")}</TextButton>,
        },
        numeric("score", "Score"),
        ...(tested ? [numeric("q_value", "q-value")] : []),
        numeric("genes", "Genes"),
        {
          key: "group",
          header: "Goes with",
          cell: ({ group, pathway }) => (group === pathway ? "" : group.replaceAll("_", " ")),
        },
        {
          key: "leading_genes",
          header: "Leading genes",
          cell: (row) => namesIn(row.leading_genes).slice(0, 5).join(", "),
        },
      ]}
    />
  );
}
