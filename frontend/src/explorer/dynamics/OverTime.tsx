import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { category } from "~/charts/colours";
import { band, line, points } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { count } from "~/text/format";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { type Curve, measuredCurves, smoothedCurves, standardised, timeLabel } from "./curves";

/** More series than this are shown one at a time. */
const MOST_TOGETHER = 3;

const seriesLabel = (name: string) => (/^\d+$/.test(name) ? `Series ${name}` : name);

interface Props {
  genes: readonly GeneName[];
  /** The measurements, for a network with no fitted model. */
  courses?: Schema<"Courses">;
  height?: number;
}

/** One gene's series share a plot. Several genes share one plot for each series, on a common scale. */
export function OverTime({ genes, courses, height = 190 }: Props) {
  const { ask, summary } = useExplorer();
  const ids = genes.map(({ id }) => id);
  const resource = useResource(
    async (signal) =>
      summary.has_dynamics || !courses ? smoothedCurves(await ask.trajectories(ids, signal)) : measuredCurves(courses),
    ids,
  );
  const [chosen, setChosen] = useState<string>();
  const labelOf = (gene: string) => genes.find(({ id }) => id === gene)?.label ?? gene;
  const title = `${genes.map(({ label }) => label).join(" and ")} over time`;
  return (
    <Loaded resource={resource}>
      {({ curves, unit }) => {
        const all = [...new Set(curves.map(({ series }) => series))];
        const shown = all.length > MOST_TOGETHER ? [chosen ?? (all[0] as string)] : all;
        const scaled = genes.length > 1 ? standardised(curves) : curves;
        const among = (names: string[]) => scaled.filter(({ series }) => names.includes(series));
        const x = { label: timeLabel(unit) };
        return (
          <div class="stack plots">
            {genes.length === 1 ? (
              <Plot
                label={title}
                height={height}
                x={x}
                y={{ label: labelOf(ids[0] as string) }}
                {...marksOf(among(shown), ({ series }) => seriesLabel(series))}
              />
            ) : (
              shown.map((series) => (
                <div key={series}>
                  {shown.length > 1 && <p class="eyebrow">{seriesLabel(series)}</p>}
                  <Plot
                    label={`${title}, ${series}`}
                    height={height}
                    x={x}
                    y={{ label: "Level, in SD" }}
                    {...marksOf(among([series]), ({ gene }) => labelOf(gene))}
                  />
                </div>
              ))
            )}
            <p class="hint">
              Points are measured.{" "}
              {summary.has_dynamics
                ? "Lines are smoothed by the model, with a 95% band."
                : "Lines join the mean at each time."}
              {!summary.has_dynamics &&
                courses &&
                courses.total_series > all.length &&
                ` These are the first ${all.length} of ${count(courses.total_series)} series.`}
            </p>
            {all.length > MOST_TOGETHER && (
              <div class="inline-field">
                <Select
                  label="Series"
                  value={shown[0]}
                  options={all.map((value) => ({ value, label: value }))}
                  onChange={setChosen}
                />
              </div>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function marksOf(curves: readonly Curve[], name: (curve: Curve) => string) {
  const swatches = curves.map((curve, index) => ({ label: name(curve), colour: category(index) }));
  const marks = [
    ...curves.map(({ times, lower, upper }, index) => band(times, lower, upper, category(index))),
    ...curves.map(({ times, levels }, index) => line(times, levels, { stroke: category(index) })),
    ...curves.map(({ sampleTimes, samples }, index) =>
      points(sampleTimes, samples, { fill: category(index), radius: 2.4 }),
    ),
  ];
  return { marks, legend: swatches.length > 1 ? { swatches } : undefined };
}
