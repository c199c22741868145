import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { Chart } from "~/charts/Chart";
import { count, number, plural } from "~/text/format";
import { Badge, Card } from "~/ui/Card";
import { NumberField, Segmented, Select } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Empty, Loaded } from "~/ui/States";
import { GeneLink } from "../links";
import { GeneField } from "../network/GeneSearch";
import { useExplorer } from "../state/explorer";

type Clamp = Omit<Schema<"Clamp">, "gene">;
type Prediction = Schema<"Prediction">;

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

function Responses({ prediction }: { prediction: Prediction }) {
  const { label, gene_label, level, responses, affected, notices } = prediction;
  return (
    <>
      <p>
        <Badge level="info">{label}</Badge> With {gene_label} held at {number(level)}, {plural(affected, "gene")} would
        respond.
        {affected > responses.length && ` These are the ${count(responses.length)} that respond most.`}
      </p>
      <Notices notices={notices} />
      <div class="multiples">
        {responses.map((response) => (
          <Response key={response.gene} response={response} prediction={prediction} />
        ))}
      </div>
      {responses.length > 0 && (
        <p class="hint">
          Under each gene is the path that carries most of its response: → raises, ⊣ lowers, and a question mark is a
          link that is not a selected edge. Bands and ranges hold 95% of replays with the weights redrawn and such links
          left out at random. They take the model’s form as right.
        </p>
      )}
    </>
  );
}

const signed = (value: number) =>
  Math.abs(value) < 0.05 ? "0" : `${value > 0 ? "+" : "−"}${Math.abs(value).toFixed(1)}`;

function Response({ response, prediction }: { response: Schema<"PredictedResponse">; prediction: Prediction }) {
  const { gene, label, clamped, unclamped, lower, upper, change, change_lower, change_upper, path, supported } =
    response;
  const { gene_label, times, time_unit } = prediction;
  return (
    <div>
      <p class="row spread">
        <span class="row">
          <GeneLink gene={{ id: gene, label }} />
          {!supported && <Badge level="warning">May be chance</Badge>}
        </span>
        <span class="hint">
          {signed(change)} SD ({signed(change_lower)} to {signed(change_upper)})
        </span>
      </p>
      <p class="hint response-path">
        {gene_label}
        {path.map((step) => (
          <span
            key={step.gene}
            class={step.selected ? undefined : "unselected"}
            title={`${number(step.effect, 2)} SD an interval, by ${step.selected ? "a selected" : "an unselected"} edge`}
          >
            {` ${step.effect > 0 ? "→" : "⊣"}${step.selected ? "" : "?"} ${step.label}`}
          </span>
        ))}
      </p>
      <Chart
        plot={{ figure: "response", held: gene_label, gene: label, times, time_unit, clamped, unclamped, lower, upper }}
      />
    </div>
  );
}
