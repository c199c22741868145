import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { count } from "~/text/format";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { RunChart } from "../RunChart";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";

/** More series than this are shown one at a time. */
const MOST_TOGETHER = 3;

interface Props {
  genes: readonly GeneName[];
  /** The measurements, for a network with no fitted model. */
  courses?: Schema<"Courses">;
}

/** One gene's series share a plot. Several genes share one plot for each series, on a common scale. */
export function OverTime({ genes, courses }: Props) {
  const { ask, summary } = useExplorer();
  const gene = genes.map(({ id }) => id);
  const resource = useResource(async (signal) => {
    const isMeasured = courses && !summary.has_dynamics;
    const curves = isMeasured ? courses.courses : (await ask.trajectories(gene.slice(0, 1), signal)).genes[0]?.curves;
    return [...new Set(curves?.map(({ series }) => series))];
  }, null);
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded resource={resource}>
      {(all) => {
        const shown = all.length > MOST_TOGETHER ? [chosen ?? (all[0] as string)] : genes.length > 1 ? all : [""];
        return (
          <div class="stack plots">
            {shown.map((course) => (
              <div key={course}>
                {shown.length > 1 && <p class="eyebrow">{/^\d+$/.test(course) ? `Series ${course}` : course}</p>}
                <RunChart figure="expression_over_time" choice={{ gene, course }} />
              </div>
            ))}
            {courses && courses.total_series > all.length && (
              <p class="hint">
                These are the first {all.length} of {count(courses.total_series)} series.
              </p>
            )}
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
