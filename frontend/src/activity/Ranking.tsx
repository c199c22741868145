import { useState } from "preact/hooks";
import { count, list, number, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Segmented } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ListTable, type Sort } from "~/ui/Table";
import { Bars } from "./Bars";
import { type Choices, ContrastChoice, RegulatorChoice, useChoices } from "./choices";
import { findings } from "./findings";
import { Head } from "./Head";
import { RegulatorCard } from "./RegulatorCard";
import { type Contrast, namesIn, type Score, useResults } from "./results";

/** Selected findings are all drawn, up to the most. Others only fill the chart up to the fewest. */
const BARS = { fewest: 18, most: 40 };

/** Which way round the contrast is, and what stands behind it. */
function explained(contrast: Contrast, unit: string): string {
  const { kind, n_case, n_control, blocks, tested } = contrast;
  const sizes = n_case && n_control ? ` (${count(n_case)} against ${plural(n_control, unit)})` : "";
  const direction = {
    marker: `Positive is more particular to ${contrast.contrast} than to the rest${sizes}`,
    interaction: "Positive means that the response is larger in the first group",
    pseudotime: "Positive rises along the pseudotime",
    given: "Positive means that the targets move as they would if the regulator were more active",
  }[kind as string];
  const allowing = blocks ? `, allowing for ${list(namesIn(blocks))}` : "";
  const rate = tested ? "" : " This is a ranking, with no error rate.";
  return `${direction ?? `Positive is more active in ${contrast.case} than in ${contrast.control}${sizes}`}${allowing}.${rate}`;
}

export function RankingPart() {
  const [results, choices] = [useResults(), useChoices()];
  const [grouped, setGrouped] = useState(true);
  const contrast = choices.contrast as Contrast;
  const unit = results.ofCells ? (contrast.tested ? "donor" : "cell") : "sample";
  return (
    <>
      <Head />
      <div class="row activity-choices">
        <ContrastChoice choices={choices} />
        <RegulatorChoice choices={choices} />
      </div>
      <Loaded resource={choices.scores}>
        {(scores) => {
          const all = grouped ? findings(scores) : scores.map((leader) => ({ leader, others: [] }));
          const views = [
            { value: true, label: "Findings" },
            { value: false, label: "One by one" },
          ];
          return (
            <>
              <div class="activity-pair">
                <Card title={contrast.contrast} lead={explained(contrast, unit)}>
                  <Bars
                    contrast={contrast}
                    findings={all.filter(({ leader }, rank) => rank < (leader.selected ? BARS.most : BARS.fewest))}
                    current={choices.regulator}
                    onPick={(regulator) => choices.choose({ regulator })}
                  />
                  <div class="row spread">
                    <p class="hint grow">
                      {grouped ? "Regulators that rest on the same targets are one finding. " : ""}
                      {all[BARS.most]?.leader.selected ? "The table has the rest of the selected. " : ""}Click a bar for
                      its evidence.
                    </p>
                    <Segmented bare label="Bars" value={grouped} options={views} onChange={setGrouped} />
                  </div>
                </Card>
                {choices.score && <RegulatorCard contrast={contrast} score={choices.score} choices={choices} />}
              </div>
              <Card title={`All ${plural(scores.length, "regulator")}`}>
                <ScoreTable key={contrast.contrast} scores={scores} tested={contrast.tested} choices={choices} />
              </Card>
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function ScoreTable({ scores, tested, choices }: { scores: readonly Score[]; tested: boolean; choices: Choices }) {
  const [sort, setSort] = useState<Sort>();
  const key = sort?.key as "score";
  const last = (score: Score) => Number(score[key] === null);
  const rows = sort
    ? scores.toSorted((a, b) => last(a) - last(b) || (a[key] - b[key]) * (sort.descending ? -1 : 1))
    : scores;
  const numeric = (key: "score" | "q_value" | "targets" | "log2_fold_change", header: string) =>
    ({
      key,
      header,
      numeric: true,
      sorts: key === "q_value" ? "ascending" : "descending",
      cell: (score: Score) => number(score[key], key === "targets" ? 6 : 3),
    }) as const;
  function open(regulator: string) {
    choices.choose({ regulator });
    document.getElementById("regulator")?.focus();
  }
  return (
    <ListTable
      label="Regulators"
      download
      rows={rows}
      sort={sort}
      onSort={setSort}
      isCurrent={(score) => score.regulator === choices.regulator}
      columns={[
        {
          key: "regulator",
          header: "Regulator",
          cell: ({ regulator }) => <TextButton onClick={() => open(regulator)}>{regulator}</TextButton>,
        },
        numeric("score", "Score"),
        ...(tested ? [numeric("q_value", "q-value")] : []),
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
