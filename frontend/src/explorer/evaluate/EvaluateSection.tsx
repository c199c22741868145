import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { Chart } from "~/charts/Chart";
import { count, number, percent } from "~/text/format";
import { Card, Facts } from "~/ui/Card";
import { Checkbox, Select } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Empty, Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";
import { ProjectFile } from "../ProjectFile";
import { useExplorer } from "../state/explorer";
import type { Evaluation } from "../types";

const RULES = [
  { value: "auto", label: "Whichever suits the reference" },
  { value: "known", label: "The reference’s regulators and genes" },
  { value: "all", label: "Every pair of genes" },
] as const;

export function EvaluateSection() {
  const explorer = useExplorer();
  const { reference, exclude } = explorer.view;
  const [keep_prior, setKeepPrior] = useState(false);
  const [pairs, setPairs] = useState<(typeof RULES)[number]["value"]>("auto");
  const query = { reference, pairs, keep_prior, exclude: exclude || undefined };
  const resource = useResource(async (signal) => (reference ? explorer.ask.evaluation(query, signal) : null), query);
  return (
    <div class="sheet stack loose">
      <Card title="Evaluate against a known network">
        <div class="columns">
          <ProjectFile
            label="Known network"
            kind="reference"
            value={reference}
            onChange={(reference) => explorer.change({ reference })}
          />
          <Select
            label="Pairs to score"
            hint="The whole ranking is scored, whatever the filter."
            options={RULES}
            value={pairs}
            onChange={setPairs}
          />
        </div>
        <details open={Boolean(exclude)}>
          <summary>Edges to leave out</summary>
          <div class="columns">
            <ProjectFile
              label="Edges to exclude"
              hint="They count neither as right nor as wrong: another tool’s prior, for example"
              kind="prior"
              value={exclude}
              onChange={(exclude) => explorer.change({ exclude })}
            />
            {explorer.summary.flags.includes("known") && (
              <Checkbox
                label="Score the run’s prior too"
                hint="It is left out by default, since scoring what the run was given is circular"
                value={keep_prior}
                onChange={setKeepPrior}
              />
            )}
          </div>
        </details>
        <Loaded resource={{ ...resource, data: resource.loading ? undefined : resource.data }} label="Scoring">
          {(evaluation) =>
            evaluation ? (
              <Scores evaluation={evaluation} />
            ) : (
              <Empty title="Choose a known network">A list of regulator and target pairs, or a matrix of them.</Empty>
            )
          }
        </Loaded>
      </Card>
      {resource.data && !resource.loading && <Curves evaluation={resource.data} />}
    </div>
  );
}

function Scores({ evaluation }: { evaluation: Evaluation }) {
  const { aupr, auroc, early_precision, chance, scored, selected, notices } = evaluation;
  const overChance = (value: number) => `${number(value / chance, 2)} times chance`;
  return (
    <>
      <Facts
        large
        facts={[
          {
            label: "AUPR",
            value: number(aupr),
            meaning: `Mean precision along the ranking: ${overChance(aupr)}, which is ${number(chance, 2)}.`,
          },
          {
            label: "AUROC",
            value: number(auroc),
            meaning: "How often a known edge outranks another pair. Chance is 0.5.",
          },
          {
            label: "Early precision",
            value: percent(early_precision),
            meaning: `The share of known edges in the best ${count(scored.known_edges)} pairs: ${overChance(early_precision)}.`,
          },
          selected !== null && {
            label: "Selected edges",
            value: percent(selected.precision),
            meaning: `${count(selected.correct)} of the ${count(selected.pairs)} scored are known: ${overChance(selected.precision)}.`,
          },
        ]}
      />
      <p class="hint">Scored: {scored.description}</p>
      <Notices notices={notices.filter(({ level }) => level === "warning")} />
    </>
  );
}

function Curves({ evaluation }: { evaluation: Evaluation }) {
  const { record } = useExplorer().summary;
  const { chance, members, notices } = evaluation;
  const methods = [{ ...evaluation, method: record.method }, ...members];
  const plot = { chance, methods: methods.map(({ method, curves }) => ({ method, curves })) };
  return (
    <>
      <div class="columns">
        <Card title="Precision and recall">
          <Chart plot={{ figure: "precision_recall", ...plot }} />
        </Card>
        <Card title="ROC">
          <Chart plot={{ figure: "roc", ...plot }} />
        </Card>
      </div>
      {members.length > 0 && (
        <Card title="Each method beside the whole">
          <Table
            label="Accuracy of each method"
            download
            rows={[...methods, { method: "Chance", aupr: chance, auroc: 0.5, early_precision: chance }]}
            columns={[
              { key: "method", header: "Method", cell: (row) => row.method },
              { key: "aupr", header: "AUPR", numeric: true, cell: (row) => number(row.aupr) },
              { key: "auroc", header: "AUROC", numeric: true, cell: (row) => number(row.auroc) },
              {
                key: "early_precision",
                header: "Early precision",
                numeric: true,
                cell: (row) => percent(row.early_precision),
              },
            ]}
          />
        </Card>
      )}
      <Notices notices={notices.filter(({ level }) => level === "info")} />
    </>
  );
}
