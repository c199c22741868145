import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { list, plural } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { fileName } from "~/ui/download";
import { Segmented } from "~/ui/Field";
import { isBeingWritten, saveWritten } from "~/ui/writing";
import type { Positions } from "../layout/arrangement";
import { valuesInUse } from "../network/paint";
import type { Drawn } from "../network/useDrawn";
import { useExplorer } from "../state/explorer";
import { viewState } from "../state/saved";

const FORMATS = [
  { format: "tsv", label: "TSV", use: "R, Python" },
  { format: "xlsx", label: "Excel", use: "A supplementary table" },
  { format: "graphml", label: "GraphML", use: "networkx, igraph, Gephi" },
  { format: "cx2", label: "CX2", use: "NDEx, Cytoscape" },
  { format: "cyjs", label: "Cytoscape JSON", use: "Cytoscape.js" },
  { format: "sif", label: "SIF", use: "Pairs, with no values" },
] as const;

const SCOPES = [
  { value: "all", label: "Whole ranking" },
  { value: "filtered", label: "Filtered network" },
  { value: "view", label: "What is drawn" },
] as const;

type Format = (typeof FORMATS)[number]["format"];
type Scope = (typeof SCOPES)[number]["value"];

const SCOPE_HINTS: Record<Scope, string> = {
  all: "best first, with a column that marks the selected ones",
  filtered: "all that pass the filter, drawn or not",
  view: "exactly those of the figure, with the genes’ places where the format holds them",
};

/** The edges as files. */
export function DataCard({ drawn, positions }: { drawn: Drawn; positions: Positions | undefined }) {
  const { ask, summary, view } = useExplorer();
  const { subgraph, scene } = drawn;
  const values = valuesInUse(view, drawn.values);
  const [scope, setScope] = useState<Scope>("all");
  const counts = useResource((signal) => ask.counts(view.filter, signal), view.filter);
  const edges = { all: summary.record.edges, filtered: counts.data?.edges, view: subgraph.edges.length }[scope];
  const ending = { all: "", filtered: " filtered", view: " view" }[scope];
  const nameOf = (format: Format) => fileName(summary.name + ending, format);

  function save(format: Format) {
    const part = {
      all: { filter: format === "sif" ? { selected: true } : {} },
      filtered: { filter: view.filter },
      view: positions && { ...viewState(view, scene, positions), ranks: subgraph.edges.map(({ rank }) => rank) },
    }[scope];
    saveWritten(nameOf(format), (signal) => ask.exportView({ ...part, format, values }, signal));
  }
  /** The browser shows a plain download's progress itself, but a workbook sends nothing until all of it is written. */
  const isPlainDownload = (format: Format) => scope !== "view" && !values && format !== "xlsx";
  const withValues =
    values && ` With ${list(values.columns.map(({ name }) => name))}, for ${plural(values.genes.length, "gene")}.`;

  return (
    <Card title="Data">
      <Segmented
        bare
        label="Edges to export"
        options={SCOPES}
        value={scope}
        onChange={setScope}
        hint={`${edges === undefined ? "Edges" : plural(edges, "edge")}: ${SCOPE_HINTS[scope]}.${withValues ?? ""}`}
      />
      <div class="formats">
        {FORMATS.map(({ format, label, use }) => (
          <div key={format} class="stack tight">
            {isPlainDownload(format) ? (
              <LinkButton
                icon={Download}
                download
                href={ask.exportAddress({ ...(scope === "filtered" && view.filter), format })}
              >
                {label}
              </LinkButton>
            ) : (
              <Button
                icon={Download}
                busy={isBeingWritten(nameOf(format))}
                disabled={scope === "view" && !positions}
                onClick={() => save(format)}
              >
                {label}
              </Button>
            )}
            <span class="hint">{format === "sif" && scope === "all" ? "Selected pairs only" : use}</span>
          </div>
        ))}
      </div>
    </Card>
  );
}
