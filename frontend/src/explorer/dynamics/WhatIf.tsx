import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { line } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { colour } from "~/styles/tokens";
import { count, number, plural } from "~/text/format";
import { Badge, Card } from "~/ui/Card";
import { NumberField, Segmented, Select } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Empty, Loaded } from "~/ui/States";
import { GeneLink } from "../links";
import { GeneField } from "../network/GeneSearch";
import { useExplorer } from "../state/explorer";
import { timeLabel } from "./curves";

type Clamp = Omit<Schema<"Clamp">, "gene">;

const KINDS = [
  { value: "knockout", label: "Knocked out" },
  { value: "overexpression", label: "Overexpressed" },
] as const;

export function WhatIf() {
  const { ask, selection, summary } = useExplorer();
  const [gene, setGene] = useState(selection?.kind === "gene" ? selection.name : summary.top_regulators[0]?.id);
  const [clamp, setClamp] = useState<Clamp>({ kind: "knockout" });
  const resource = useResource(async (signal) => (gene ? ask.whatIf({ ...clamp, gene }, signal) : null), [gene, clamp]);
  const { data } = resource;
  function choose(id: string) {
    setGene(id);
    setClamp({ ...clamp, level: null });
  }
  return (
    <Card
      title="What if a gene were held at one level?"
      lead="The fitted model replays a series twice: as it was, and with the gene held throughout."
    >
      <div class="row bottom controls">
        <GeneField
          label="Gene to hold"
          chosen={data ? { id: data.gene, label: data.gene_label } : undefined}
          onPick={({ id }) => choose(id)}
        />
        <Segmented
          bare
          label="Change"
          options={KINDS}
          value={clamp.kind}
          onChange={(kind) => setClamp({ ...clamp, kind, level: null })}
        />
        <NumberField
          label="Level"
          placeholder={`${clamp.kind === "knockout" ? "Lowest" : "Highest"} seen`}
          value={clamp.level ?? null}
          onChange={(level) => setClamp({ ...clamp, level })}
        />
        {data && data.all_series.length > 1 && (
          <Select
            label="Series"
            value={data.series}
            options={data.all_series.map((value) => ({ value, label: value }))}
            onChange={(series) => setClamp({ ...clamp, series })}
          />
        )}
      </div>
      <Loaded resource={resource} label="Predicting">
        {(prediction) =>
          prediction ? (
            <Responses prediction={prediction} />
          ) : (
            <Empty title="Choose a gene">Its predicted effect on the others will be plotted here.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Responses({ prediction }: { prediction: Schema<"Prediction"> }) {
  const { label, gene_label, level, times, time_unit, responses, affected, notices } = prediction;
  const swatches = [
    { label: `${gene_label} held`, colour: colour.repression },
    { label: "Left alone", colour: colour.faint },
  ];
  return (
    <>
      <p>
        <Badge level="info">{label}</Badge> With {gene_label} held at {number(level)}, {plural(affected, "gene")} would
        respond.
        {affected > responses.length && ` These are the ${count(responses.length)} that respond most.`}
      </p>
      <Notices notices={notices} />
      <div class="multiples">
        {responses.map(({ gene, label, clamped, unclamped, change, direct, selected }) => (
          <div key={gene}>
            <p class="row spread">
              <GeneLink gene={{ id: gene, label }} />
              <span class="hint">
                {change > 0 && "+"}
                {number(change, 2)} SD,{" "}
                {selected ? "by a selected edge" : direct ? "by an unselected edge" : "through other genes"}
              </span>
            </p>
            <Plot
              label={`Predicted response of ${label} to holding ${gene_label}`}
              height={150}
              x={{ label: timeLabel(time_unit) }}
              y={{ label: "Predicted level" }}
              marks={[
                line(times, unclamped, { stroke: colour.faint, dashed: true }),
                line(times, clamped, { stroke: colour.repression }),
              ]}
              legend={{ swatches }}
            />
          </div>
        ))}
      </div>
    </>
  );
}
