import { useResource } from "~/api/hooks";
import { Parts } from "~/explorer/Parts";
import { useExplorer } from "~/explorer/state/explorer";
import { Loaded } from "~/ui/States";
import { CellsPart } from "./CellsPart";
import { DotPlotPart, hasDotPlot } from "./DotPlot";
import { DownloadsPart } from "./Downloads";
import { GenesPart } from "./GenesPart";
import { HeatMapPart } from "./HeatMap";
import { OverTimePart } from "./OverTime";
import { PathwaysPart } from "./PathwaysPart";
import { RankingPart } from "./Ranking";
import { Results, ResultsContext } from "./results";
import { SamplesPart } from "./SamplesPart";
import "./activity.css";

/** Kept while the network is open, so that coming back from another section asks for nothing again. */
const opened = new WeakMap<object, Results>();

export function ActivitySection() {
  const explorer = useExplorer();
  const { id, record } = explorer.summary;
  const resource = useResource(async () => {
    opened.set(explorer, opened.get(explorer) ?? (await Results.load(id, record)));
    return opened.get(explorer) as Results;
  }, id);
  return (
    <Loaded resource={resource}>
      {(results) => (
        <ResultsContext.Provider value={results}>
          <Parts label="Activity" parts={partsOf(results)} />
        </ResultsContext.Provider>
      )}
    </Loaded>
  );
}

function partsOf(results: Results) {
  const { ofCells, contrasts } = results;
  const along = contrasts.some(({ kind }) => kind === "pseudotime");
  const ranking = results.has("activity") && { value: "ranking", label: "Regulators", Content: RankingPart };
  const cells = ofCells && { value: "cells", label: "Cells", Content: CellsPart };
  return [
    ...(results.opensOnCells ? [cells, ranking] : [ranking, cells]),
    results.has("pathways") && { value: "pathways", label: "Pathways", Content: PathwaysPart },
    results.has("genes") && { value: "genes", label: "Genes", Content: GenesPart },
    hasDotPlot(results) && { value: "groups", label: "Dot plot", Content: DotPlotPart },
    !ofCells && results.has("per_sample") && { value: "samples", label: "Heat map", Content: HeatMapPart },
    results.has("time_course") && {
      value: "time",
      label: along ? "Along pseudotime" : "Over time",
      Content: OverTimePart,
    },
    results.has("samples") && {
      value: "design",
      label: results.has("quality") ? "Samples and design" : "Design",
      Content: SamplesPart,
    },
    { value: "downloads", label: "Downloads", Content: DownloadsPart },
  ].filter((part) => part !== false);
}
