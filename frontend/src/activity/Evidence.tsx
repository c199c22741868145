/** What speaks for a regulator: each library, and the sources of its leading targets. */

import { Fragment } from "preact";
import { useResource } from "~/api/hooks";
import { count, list, number, words } from "~/text/format";
import { Badge } from "~/ui/Card";
import { ListTable, Table } from "~/ui/Table";
import { namesIn, useResults } from "./results";

const MOST_PAPERS = 3;
const PAPERS = {
  key: "pubmed_ids",
  header: "PubMed",
  cell: ({ pubmed_ids }: { pubmed_ids: string }) => <Papers ids={namesIn(pubmed_ids)} />,
};

export function Evidence({ contrast, regulator }: { contrast: string; regulator: string }) {
  const results = useResults();
  const where = { contrast, regulator };
  const { data } = useResource(
    () => Promise.all([results.rows("support", where), results.rows("leading_targets", where)]),
    where,
  );
  const [support = [], targets = []] = data ?? [];
  return (
    <>
      {support.length > 0 && (
        <Table
          label="Kinds of evidence"
          rows={support}
          columns={[
            { key: "kind", header: "Evidence", cell: ({ kind }) => words(kind) },
            { key: "library", header: "From", cell: ({ library }) => library },
            { key: "targets", header: "Targets", numeric: true, cell: ({ targets }) => count(targets) },
            {
              key: "agrees",
              header: "By itself",
              help: "Whether this library alone speaks for the regulator.",
              cell: ({ agrees }) => <Badge level={agrees ? "good" : undefined}>{agrees ? "Agrees" : "Unclear"}</Badge>,
            },
          ]}
        />
      )}
      {targets.length > 0 && (
        <ListTable
          key={regulator}
          label="Leading targets"
          download
          limit={6}
          rows={targets}
          columns={[
            {
              key: "name",
              header: "Leading target",
              cell: ({ target, symbol, sign }) => `${symbol || target}${sign < 0 ? " (repressed)" : ""}`,
            },
            {
              key: "log2_fold_change",
              header: "log2 change",
              numeric: true,
              cell: (row) => number(row.log2_fold_change, 2),
            },
            {
              key: "libraries",
              header: "Listed by",
              value: ({ libraries, sources }) => ({ Libraries: libraries, Sources: sources }),
              cell: ({ libraries, sources }) => (
                <span class="small">
                  {namesIn(libraries).join(", ")}
                  {sources && <span class="muted"> (from {list(namesIn(sources), 2)})</span>}
                </span>
              ),
            },
            ...(targets.some(({ pubmed_ids }) => pubmed_ids) ? [PAPERS] : []),
          ]}
        />
      )}
    </>
  );
}

function Papers({ ids }: { ids: string[] }) {
  const link = (text: string, some: string[]) => (
    <a
      href={`https://pubmed.ncbi.nlm.nih.gov/?term=${encodeURIComponent(some.join(","))}`}
      target="_blank"
      rel="noreferrer"
    >
      {text}
    </a>
  );
  const rest = ids.slice(MOST_PAPERS);
  return (
    <span class="small">
      {ids.slice(0, MOST_PAPERS).map((id) => (
        <Fragment key={id}>{link(id, [id])} </Fragment>
      ))}
      {rest.length > 0 && link(`${count(rest.length)} more`, rest.slice(0, 100))}
    </span>
  );
}
