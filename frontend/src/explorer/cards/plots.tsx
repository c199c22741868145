/** The measurements behind a gene or an edge. */

import { RunChart } from "../RunChart";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { SampleColumn } from "./SampleColumn";

export function Scatter({ ends }: { ends: readonly [GeneName, GeneName] }) {
  const column = useExplorer().sampleColumn.value;
  return (
    <>
      <RunChart figure="edge" choice={{ gene: ends.map(({ id }) => id), column }} />
      <SampleColumn label="Colour by" />
    </>
  );
}

export function Levels({ gene }: { gene: GeneName }) {
  const column = useExplorer().sampleColumn.value;
  return (
    <div class="stack plots">
      <RunChart figure="expression" choice={{ gene: [gene.id], column }} />
      <SampleColumn label="Group by" />
    </div>
  );
}
