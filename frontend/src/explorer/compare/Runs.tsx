import { CopyPlus, Download } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { answer, api, type Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { count, dateTime, percent } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Empty, Loaded } from "~/ui/States";
import { ListTable } from "~/ui/Table";
import { EdgeGlyph } from "../links";
import { questions } from "../questions";
import { differences } from "../record/values";
import { useExplorer } from "../state/explorer";
import { Differing } from "./Differing";
import { endsOf, SIDES, Together } from "./Together";

const MOST_LISTED = 200;
const EDGES_OF_EACH_KIND = [25, 50, 100, 250].map((value) => ({ value, label: `The best ${value} of each kind` }));
const KINDS = { shared: "In both", first: "Only in this run", second: "Only in the other" };

export function Runs() {
  const explorer = useExplorer();
  const { summary } = explorer;
  const { other } = explorer.view;
  const choices = useResource(async (signal) => {
    const [{ items }, run] = await Promise.all([
      answer(api.GET("/api/v1/networks", { params: { query: { limit: MOST_LISTED } }, signal })),
      summary.run
        ? answer(api.GET("/api/v1/runs/{run_id}", { params: { path: { run_id: summary.run } }, signal }))
        : undefined,
    ]);
    return {
      others: items.filter(({ id }) => id !== summary.id),
      original: items.find((each) => each.run && each.run === run?.parent),
    };
  }, summary.id);
  const original = choices.data?.original?.id;
  useEffect(() => {
    if (original && !other) explorer.change({ other: original });
  }, [original]);
  const clone = summary.run && summary.may_edit && (
    <LinkButton icon={CopyPlus} href={`/new?from=${summary.run}`}>
      Clone this run with a change
    </LinkButton>
  );
  return (
    <>
      <Card title="Compare two runs" lead="The filter applies to each of them.">
        <Loaded resource={choices}>
          {({ others }) => (
            <>
              {others.length > 0 && (
                <Select
                  label="The other run"
                  value={other}
                  options={[
                    { value: "", label: "Choose one" },
                    ...others.map(({ id, name, created_at }) => ({
                      value: id,
                      label: `${name} (${id === original ? "the original of this clone" : dateTime(created_at)})`,
                    })),
                  ]}
                  onChange={(other) => explorer.change({ other })}
                />
              )}
              {other ? (
                <Changes key={other} other={other} />
              ) : (
                <Empty title={others.length > 0 ? "Choose a run" : "There is no other run yet"} action={clone}>
                  Shared and specific edges are drawn together, and tested for differences beyond sampling noise.
                </Empty>
              )}
            </>
          )}
        </Loaded>
      </Card>
      {other && <Overlap key={other} other={other} />}
    </>
  );
}

function Changes({ other }: { other: string }) {
  const { record } = useExplorer().summary;
  const resource = useResource(questions(other).summary, other);
  return (
    <Loaded resource={resource}>
      {(theirs) => (
        <ListTable
          label="How the runs differ"
          download
          limit={5}
          rows={differences(record, theirs.record)}
          empty="The runs have the same files and settings."
          columns={[
            { key: "name", header: "What changed", cell: (row) => row.name },
            { key: "first", header: "This run", cell: (row) => row.first },
            { key: "second", header: "The other", cell: (row) => row.second },
          ]}
        />
      )}
    </Loaded>
  );
}

function Overlap({ other }: { other: string }) {
  const { ask, view, summary } = useExplorer();
  const [limit, setLimit] = useState(25);
  const [testing, setTesting] = useState(false);
  const query = { ...view.filter, other, limit };
  const resource = useResource((signal) => ask.comparison(query, signal), query);
  return (
    <Loaded resource={resource} label="Comparing">
      {(comparison) => (
        <>
          <Card
            title="Shared and specific edges"
            lead={`Among ${comparison.description} of each run.`}
            actions={
              <>
                <Select bare label="Edges to draw" options={EDGES_OF_EACH_KIND} value={limit} onChange={setLimit} />
                <LinkButton small icon={Download} download href={ask.comparisonAddress(query)}>
                  Download the comparison
                </LinkButton>
              </>
            }
          >
            <Facts
              large
              facts={[
                {
                  label: KINDS.shared,
                  value: count(comparison.shared),
                  meaning: `${percent(comparison.jaccard)} of all their edges.`,
                },
                { label: KINDS.first, value: count(comparison.only_first) },
                { label: KINDS.second, value: count(comparison.only_second) },
                { label: "Opposite sign", value: count(comparison.opposite_sign), meaning: "Of the edges in both." },
              ]}
            />
            <Together
              key={comparison.edges.length}
              title="Two runs compared"
              genes={comparison.genes}
              links={comparison.edges.map((edge, index) => ({
                ...edge,
                name: index,
                sign: edge.first_sign ?? edge.second_sign,
                class: { label: KINDS[edge.presence], stroke: SIDES[edge.presence] },
              }))}
            />
            <Notices notices={comparison.notices} />
            <details>
              <summary>The drawn edges, with their ranks</summary>
              <ComparedEdges comparison={comparison} />
            </details>
          </Card>
          {summary.has_expression && (
            <Card
              title="Edges that differ beyond sampling noise"
              lead="Each edge’s correlation in one run’s samples is tested against that in the other’s."
            >
              {testing ? (
                <Differing request={{ other }} names={["this run", "the other"]} />
              ) : (
                <div class="row">
                  <Button kind="primary" onClick={() => setTesting(true)}>
                    Test for differing edges
                  </Button>
                </div>
              )}
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function ComparedEdges({ comparison: { genes, edges } }: { comparison: Schema<"Comparison"> }) {
  const labels = new Map(genes.map(({ id, label }) => [id, label]));
  const named = (id: string) => ({ id, label: labels.get(id) ?? id });
  return (
    <ListTable
      label="Compared edges"
      download
      rows={edges}
      columns={[
        {
          key: "edge",
          header: "Edge",
          value: (edge) => endsOf(named(edge.regulator), named(edge.target), edge.directed),
          cell: ({ regulator, target, directed, first_sign, second_sign }) => (
            <>
              {labels.get(regulator)} <EdgeGlyph edge={{ directed, sign: first_sign ?? second_sign }} />{" "}
              {labels.get(target)}
            </>
          ),
        },
        { key: "found", header: "Found", cell: (edge) => KINDS[edge.presence] },
        { key: "first_rank", header: "Rank in this run", numeric: true, cell: (edge) => count(edge.first_rank) },
        { key: "second_rank", header: "Rank in the other", numeric: true, cell: (edge) => count(edge.second_rank) },
      ]}
    />
  );
}
