import { count } from "~/text/format";
import { SampleColumn } from "../cards/SampleColumn";
import { RunChart } from "../RunChart";
import { useExplorer } from "../state/explorer";

const MOST_ROWS = 60;

export function HeatMap({ genes, label }: { genes: readonly string[]; label: string }) {
  const column = useExplorer().sampleColumn.value;
  return (
    <>
      <div class="row">
        <SampleColumn label="Group samples by" />
      </div>
      <RunChart figure="expression_heat_map" label={label} choice={{ gene: genes.slice(0, MOST_ROWS), column }} />
      {genes.length > MOST_ROWS && (
        <p class="hint">
          These are the {MOST_ROWS} best connected of {count(genes.length)} genes.
        </p>
      )}
    </>
  );
}
