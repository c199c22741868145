import { Chart } from "~/charts/Chart";
import type { DryRun } from "./useCheck";

/** The samples' depth, genes and correlations. The card of the data has their principal components. */
export function QualityCharts({ check: { quality = [], correlations } }: { check: DryRun }) {
  const measured = (figure: "depth" | "genes_detected") => {
    const samples = quality.flatMap(({ sample, group, flags, [figure]: value }) =>
      value === null ? [] : { name: sample, group, value, flags: flags.join(", ") },
    );
    return samples.length > 0 && <Chart plot={{ figure, samples }} />;
  };
  const groups = correlations?.samples.map((name) => quality.find(({ sample }) => sample === name)?.group ?? "");
  return (
    <div class="columns">
      <div class="stack">
        {measured("depth")}
        {measured("genes_detected")}
      </div>
      {correlations && <Chart plot={{ figure: "correlations", ...correlations, groups }} />}
    </div>
  );
}
