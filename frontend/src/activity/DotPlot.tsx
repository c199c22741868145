/** Regulators by cell type or, where conditions were compared, by contrast. A click opens the regulon in the network. */

import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { RunChart } from "~/explorer/RunChart";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { useChoices } from "./choices";
import { type Results, useResults } from "./results";

const ALL_SELECTED = 0;

const isByContrast = ({ contrasts }: Results) =>
  contrasts.length > 1 && contrasts.every(({ kind }) => kind !== "marker");

export const hasDotPlot = (results: Results) =>
  isByContrast(results) || (results.has("group_activity") && (results.ofCells || results.contrasts.length > 1));

export function DotPlotPart() {
  const [results, choices] = [useResults(), useChoices()];
  // One or two contrasts have room for more findings each.
  const portion = results.contrasts.length > 2 ? 1 : 4;
  const [each, setEach] = useState((isByContrast(results) && portion === 1 ? 10 : 3) * portion);
  const open = useAction(async (regulator: string) => {
    const scores = await results.rows("activity", { regulator }, ["contrast", "score"]);
    const strength = (score: number) => (isByContrast(results) ? Math.abs(score) : score);
    const [best] = scores.toSorted((a, b) => strength(b.score) - strength(a.score));
    choices.choose(best ? { regulator, contrast: best.contrast } : { regulator });
    return choices.openRegulon(regulator);
  });
  const options = [
    ...[1, 3, 5, 10].map((size) => ({ value: size * portion, label: `Best ${size * portion} of each` })),
    ...(results.contrasts.some(({ selected }) => selected) ? [{ value: ALL_SELECTED, label: "All selected" }] : []),
  ];
  return (
    <Card
      title={`Regulators by ${isByContrast(results) ? "contrast" : results.groupColumn.replaceAll("_", " ")}`}
      lead="Click a row to see the regulator's targets in the network."
      actions={
        <div class="inline-field">
          <Select label="Regulators" value={each} onChange={setEach} options={options} />
        </div>
      }
    >
      <ErrorNotice error={open.error} />
      <RunChart
        figure="dot_plot"
        choice={each === ALL_SELECTED ? { all_selected: true } : { count: each }}
        onPick={open.run}
      />
    </Card>
  );
}
