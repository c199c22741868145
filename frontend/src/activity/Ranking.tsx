import { useState } from "preact/hooks";
import { RunChart } from "~/explorer/RunChart";
import { number, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Segmented } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ListTable, type Sort } from "~/ui/Table";
import { type Choices, ContrastChoice, RegulatorChoice, useChoices } from "./choices";
import { Head } from "./Head";
import { RegulatorCard } from "./RegulatorCard";
import { type Contrast, namesIn, type Score } from "./results";
import { sortedBy } from "./rows";
import { Shortlist } from "./Shortlist";

export const FINDINGS_OR_ALL = [
  { value: false, label: "Findings" },
  { value: true, label: "One by one" },
];

export function RankingPart() {
  const choices = useChoices();
  const [one_by_one, setOneByOne] = useState(false);
  const contrast = choices.contrast as Contrast;
  const leader = one_by_one ? choices.regulator : choices.score?.group || choices.regulator;
  return (
    <>
      <Head />
      <div class="row activity-choices">
        <ContrastChoice choices={choices} />
        <RegulatorChoice choices={choices} />
      </div>
      <Loaded resource={choices.scores}>
        {(scores) => (
          <>
            <div class="activity-pair">
              <div class="stack loose">
                <Card
                  title={contrast.contrast}
                  lead="Click a bar for its evidence."
                  actions={
                    <Segmented bare label="Bars" value={one_by_one} options={FINDINGS_OR_ALL} onChange={setOneByOne} />
                  }
                >
                  <RunChart
                    figure="bars"
                    choice={{ contrast: contrast.contrast, one_by_one }}
                    current={leader}
                    onPick={(regulator) => choices.choose({ regulator })}
                  />
                </Card>
                <Shortlist contrast={contrast.contrast} onPick={(regulator) => open(choices, regulator)} />
              </div>
              {choices.score && <RegulatorCard contrast={contrast} score={choices.score} choices={choices} />}
            </div>
            <Card title={`All ${plural(scores.length, "regulator")}`}>
              <ScoreTable key={contrast.contrast} scores={scores} tested={contrast.tested} choices={choices} />
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}

function open(choices: Choices, regulator: string) {
  choices.choose({ regulator });
  document.getElementById("regulator")?.focus();
}

function standing({ selected, expressed, rests_on }: Score): string {
  if (expressed === false) return "Not expressed";
  return rests_on ? `Rests on ${rests_on}` : selected ? "Selected" : "";
}

function ScoreTable({ scores, tested, choices }: { scores: readonly Score[]; tested: boolean; choices: Choices }) {
  const [sort, setSort] = useState<Sort>();
  const numeric = (key: "score" | "q_value" | "targets" | "log2_fold_change", header: string) =>
    ({
      key,
      header,
      numeric: true,
      sorts: key === "q_value" ? "ascending" : "descending",
      cell: (score: Score) => number(score[key], key === "targets" ? 6 : 3),
    }) as const;
  return (
    <ListTable
      label="Regulators"
      download
      rows={sortedBy(scores, sort)}
      sort={sort}
      onSort={setSort}
      isCurrent={(score) => score.regulator === choices.regulator}
      columns={[
        {
          key: "regulator",
          header: "Regulator",
          cell: ({ regulator }) => <TextButton onClick={() => open(choices, regulator)}>{regulator}</TextButton>,
        },
        numeric("score", "Score"),
        ...(tested ? [numeric("q_value", "q-value")] : []),
        ...(scores.some(standing) ? [{ key: "standing", header: "Standing", cell: standing }] : []),
        numeric("targets", "Targets"),
        numeric("log2_fold_change", "Own log2 change"),
        { key: "group", header: "Goes with", cell: ({ group, regulator }) => (group === regulator ? "" : group) },
        {
          key: "leading",
          header: "Leading targets",
          cell: (score) => namesIn(score.leading_targets).slice(0, 5).join(", "),
        },
      ]}
    />
  );
}
