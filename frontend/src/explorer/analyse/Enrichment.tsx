import { useState } from "preact/hooks";
import { count, number, plural } from "~/text/format";
import { Card } from "~/ui/Card";
import { Segmented } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Empty } from "~/ui/States";
import { type Column, ListTable } from "~/ui/Table";
import { GeneLinks } from "../links";
import { ProjectFile } from "../ProjectFile";
import { useExplorer } from "../state/explorer";
import type { Enriched } from "../types";
import { ScopeNote } from "./common";
import { Finished, useAnalysis, wholeTable } from "./useAnalysis";

const GROUPS = [
  { value: "modules", label: "Each module" },
  { value: "targets", label: "Each regulator’s targets" },
  { value: "genes", label: "The drawn genes" },
] as const;

const COLUMNS: Column<Enriched>[] = [
  { key: "group_label", header: "Group", cell: (row) => row.group_label },
  { key: "set", header: "Gene set", cell: (row) => row.gene_set },
  {
    key: "overlap",
    header: "In the set",
    numeric: true,
    cell: (row) => `${count(row.overlap)} of ${count(row.group_size)}`,
  },
  { key: "set_size", header: "Set size", numeric: true, cell: (row) => count(row.set_size) },
  {
    key: "fold",
    header: "Over chance",
    help: "The overlap, over what chance would give",
    numeric: true,
    cell: (row) => `${number(row.fold, 2)}×`,
  },
  {
    key: "q_value",
    header: "q-value",
    help: "The false discovery rate, over all groups and sets",
    numeric: true,
    cell: (row) => number(row.q_value, 2),
  },
  {
    key: "genes",
    header: "Genes",
    cell: (row) => <GeneLinks genes={row.genes} total={row.overlap} most={4} />,
  },
];

export function Enrichment() {
  const explorer = useExplorer();
  const { filter, resolution, sets } = explorer.view;
  const [of, setOf] = useState<(typeof GROUPS)[number]["value"]>("modules");
  const genes = of === "genes" ? [...explorer.drawn] : [];
  const request = sets ? { kind: "enrichment" as const, gene_sets: sets, filter, resolution, of, genes } : undefined;
  const job = useAnalysis(explorer, request);
  return (
    <Card
      title="Enrichment"
      lead="Which known gene sets, such as pathways, a group holds more of than chance would give."
    >
      <div class="columns">
        <ProjectFile label="Gene sets" kind="gene_sets" value={sets} onChange={(sets) => explorer.change({ sets })} />
        <Segmented label="Test" options={GROUPS} value={of} onChange={setOf} />
      </div>
      {request ? (
        <Finished job={job} label="Testing the gene sets">
          {(result) => (
            <>
              <p>
                <strong>{plural(result.significant, "overlap")}</strong> with a q-value of 0.05 or less, testing{" "}
                {plural(result.groups, "group")} against {plural(result.sets, "set")}. The background is all{" "}
                {count(result.background)} analysed genes.
              </p>
              <Notices notices={result.notices} />
              <ListTable
                label="Enriched gene sets"
                download={() => wholeTable(explorer, request)}
                limit={12}
                columns={COLUMNS}
                rows={result.rows}
                empty="No group overlaps any set."
              />
              <ScopeNote scope={result.scope} />
            </>
          )}
        </Finished>
      ) : (
        <Empty title="Choose your gene sets">
          A GMT file has a line for each set: its name, a description, then its genes. MSigDB, Enrichr and g:Profiler
          offer them.
        </Empty>
      )}
    </Card>
  );
}
