/** The measurements behind a gene or an edge. */

import type { Schema } from "~/api/client";
import { byText } from "~/charts/colours";
import { bars, points } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { histogram } from "~/charts/scale";
import { count, number } from "~/text/format";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { SampleColumn } from "./SampleColumn";

type Samples = Pick<Schema<"Scatter">, "samples" | "annotations" | "total">;

const GOLDEN_RATIO = 0.618034;

function useColours({ samples, annotations }: Samples) {
  const labels = annotations[useExplorer().sampleColumn.value];
  const colouring = labels && byText(labels);
  return {
    legend: colouring,
    style: {
      fill: colouring && ((index: number) => colouring.of(labels[index])),
      name: (index: number) => [samples[index], labels?.[index]].filter(Boolean).join(": "),
    },
  };
}

const thinned = ({ samples, total }: Samples) =>
  total > samples.length ? ` A random ${count(samples.length)} are drawn.` : "";

export function Scatter({
  ends: [regulator, target],
  scatter,
  ringed = [],
}: {
  ends: readonly [GeneName, GeneName];
  scatter: Schema<"Scatter">;
  /** The samples in which the regulator was perturbed. */
  ringed?: readonly string[];
}) {
  const { legend, style } = useColours(scatter);
  return (
    <>
      <Plot
        label={`Scatter plot of ${target.label} against ${regulator.label}`}
        height={220}
        x={{ label: regulator.label }}
        y={{ label: target.label }}
        marks={[
          points(scatter.x, scatter.y, { ...style, ringed: (at) => ringed.includes(scatter.samples[at] as string) }),
        ]}
        legend={legend}
      />
      <p class="hint">
        Correlation {number(scatter.correlation, 2)} over {count(scatter.total)} samples, as prepared.{thinned(scatter)}
        {ringed.length > 0 && ` Rings mark those with ${regulator.label} perturbed.`}
      </p>
      <SampleColumn label="Colour by" />
    </>
  );
}

/** A histogram or, with a sample column, a strip of points for each of its values. */
export function Levels({ gene, values: set }: { gene: GeneName; values: Schema<"GeneValues"> }) {
  const labels = set.annotations[useExplorer().sampleColumn.value];
  const { legend, style } = useColours(set);
  const plot = { label: `Expression of ${gene.label}`, height: 170 };
  const level = { label: gene.label };
  function byColumn(labels: string[]) {
    const x = { label: "" };
    if (legend?.ramp)
      return (
        <Plot
          {...plot}
          x={x}
          y={level}
          marks={[
            points(
              labels.map((label) => (label ? Number(label) : null)),
              set.values,
              style,
            ),
          ]}
          legend={legend}
        />
      );
    const groups = legend?.swatches.map((swatch) => swatch.label) ?? [];
    const place = (label: string) =>
      groups.includes(label) ? groups.indexOf(label) : legend?.others ? groups.length - 1 : null;
    const xs = labels.map((label, index) => {
      const at = label ? place(label) : null;
      return at === null ? null : at + 0.5 * (((index * GOLDEN_RATIO) % 1) - 0.5);
    });
    return (
      <Plot
        {...plot}
        x={{ ...x, names: groups, range: [-0.4, groups.length - 0.6] }}
        y={level}
        marks={[points(xs, set.values, style)]}
        legend={groups.length > 3 ? legend : undefined}
      />
    );
  }
  return (
    <div class="stack plots">
      {labels ? (
        byColumn(labels)
      ) : (
        <Plot {...plot} x={level} y={{ label: "Samples" }} marks={[bars(histogram(set.values))]} />
      )}
      {thinned(set) && (
        <p class="hint">
          Of {count(set.total)} samples:{thinned(set).toLowerCase()}
        </p>
      )}
      <SampleColumn label="Group by" />
    </div>
  );
}
