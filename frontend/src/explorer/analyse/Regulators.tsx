import { usePaged } from "~/api/paged";
import { count } from "~/text/format";
import { Card } from "~/ui/Card";
import { Loaded } from "~/ui/States";
import { type Column, Table } from "~/ui/Table";
import { GeneLinks } from "../links";
import { allPages } from "../questions";
import { useExplorer } from "../state/explorer";
import type { Regulator } from "../types";
import { geneColumn, labelsOf, ScopeNote } from "./common";

const COLUMNS: Column<Regulator>[] = [
  geneColumn("Regulator"),
  { key: "targets", header: "Targets", numeric: true, cell: (row) => count(row.targets) },
  {
    key: "partners",
    header: "No direction",
    help: "Genes linked by an edge of unknown direction",
    numeric: true,
    cell: (row) => count(row.partners),
  },
  { key: "positive", header: "Positive", numeric: true, cell: (row) => count(row.positive) },
  { key: "negative", header: "Negative", numeric: true, cell: (row) => count(row.negative) },
  {
    key: "best_rank",
    header: "Best rank",
    help: "Of its strongest edge, in the whole ranking",
    numeric: true,
    cell: (row) => count(row.best_rank),
  },
  {
    key: "top",
    header: "Strongest links",
    value: (row) => labelsOf(row.top_targets),
    cell: (row) => <GeneLinks genes={row.top_targets} total={row.targets + row.partners} most={5} />,
  },
];

export function Regulators() {
  const explorer = useExplorer();
  const { filter } = explorer.view;
  const { paging, ...resource } = usePaged(
    (page, signal) => explorer.ask.regulators({ ...filter, ...page }, signal),
    filter,
    { limit: 15 },
  );
  return (
    <Card
      title="Regulators"
      lead="Ranked by how many genes they are linked to. One with many stable targets is a good candidate for a knock-down."
    >
      <Loaded resource={resource}>
        {({ items, scope }) => (
          <>
            <Table
              label="Ranked regulators"
              columns={COLUMNS}
              rows={items}
              paging={paging}
              download={() => allPages((page) => explorer.ask.regulators({ ...filter, ...page }))}
              empty="No edge passes the filter."
            />
            <ScopeNote scope={scope} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
