import { useMemo } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { cellPaths } from "~/charts/cells";
import { byCategory, type Ramp, rampColour } from "~/charts/colours";
import { Figure, shorten } from "~/charts/Figure";
import { colour, diverging } from "~/styles/tokens";
import { count } from "~/text/format";
import { Notices } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { SampleColumn } from "../cards/SampleColumn";
import { useExplorer } from "../state/explorer";
import type { Heatmap } from "../types";

const MOST_ROWS = 60;
const [ROW, NAMES, GROUPS] = [12, 84, 14];
const RAMP: Ramp = { colours: diverging, range: [-2.5, 2.5] };

export function HeatMap({ genes, label }: { genes: readonly string[]; label: string }) {
  const explorer = useExplorer();
  const request = { genes: genes.slice(0, MOST_ROWS), group_by: explorer.sampleColumn.value || null };
  const resource = useResource((signal) => explorer.ask.heatmap(request, signal), request);
  return (
    <>
      <div class="row">
        <SampleColumn label="Group samples by" />
      </div>
      <Loaded resource={resource}>
        {(heatmap) => (
          <>
            <Cells heatmap={heatmap} label={label} />
            <p class="hint">
              A row is a gene, in standard deviations from its mean, and columns are samples.
              {genes.length > MOST_ROWS &&
                ` These are the ${MOST_ROWS} best connected of ${count(genes.length)} genes.`}
            </p>
            <Notices notices={heatmap.notices} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Cells({ heatmap, label }: { heatmap: Heatmap; label: string }) {
  const { genes, columns, groups, values } = heatmap;
  const cells = useMemo(
    () => cellPaths(values.map((row) => row.map((value) => rampColour(RAMP, Math.round(value * 4) / 4)))),
    [values],
  );
  const grouping = byCategory(groups ?? []);
  const top = groups ? GROUPS : 0;
  return (
    <Figure label={label} height={top + ROW * genes.length + 8} legend={{ swatches: grouping.swatches, ramp: RAMP }}>
      {(width) => {
        const cell = (width - NAMES) / columns.length;
        return (
          <>
            {groups && (
              <g transform={`translate(${NAMES}) scale(${cell} ${GROUPS - 4})`}>
                {cellPaths([groups.map(grouping.of)])}
              </g>
            )}
            <g transform={`translate(${NAMES} ${top}) scale(${cell} ${ROW})`}>{cells}</g>
            {genes.map((gene, row) => (
              <text
                key={gene.id}
                x={NAMES - 6}
                y={top + ROW * (row + 1) - 2}
                text-anchor="end"
                font-size={10}
                fill={colour.ink}
              >
                {shorten(gene.label, 12)}
              </text>
            ))}
          </>
        );
      }}
    </Figure>
  );
}
