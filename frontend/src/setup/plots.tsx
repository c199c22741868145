import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { byText } from "~/charts/colours";
import { bars, type Mark, points } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { colour } from "~/styles/tokens";
import { percent } from "~/text/format";
import { Segmented, Select } from "~/ui/Field";
import type { Overview } from "./useCheck";

type Sample = Schema<"SampleView">;

const HEIGHT = 230;
const FEW_LEVELS = 10;

/** The column that is likeliest to explain the picture: a part of the design, or else one with few values. */
function telling({ levels }: Overview): string {
  const size = (name: string) => Object.keys(levels[name] ?? {}).length;
  const design = ["condition", "batch", "series", "time"];
  const few = [...design, ...Object.keys(levels)].find((name) => size(name) > 1 && size(name) <= FEW_LEVELS);
  return few ?? design.findLast((name) => size(name) > 1) ?? "";
}

export function SamplePca({ overview }: { overview: Overview }) {
  const { shown_samples: samples, variance_explained: shares } = overview;
  const columns = Object.keys(samples[0]?.columns ?? {});
  const [asked, setAsked] = useState<string>();
  const column = asked === "" || columns.includes(asked ?? "") ? (asked as string) : telling(overview);
  const cells = samples.map((sample) => sample.columns[column] ?? null);
  const colouring = column ? byText(cells) : undefined;
  const along = (axis: number) => samples.map((sample) => sample.components[axis] ?? 0);
  const mark = points(along(0), along(1), {
    fill: colouring && ((index) => colouring.of(cells[index])),
    name: (index) => [samples[index]?.name, cells[index]].filter(Boolean).join(": "),
    ringed: (index) => Boolean(samples[index]?.outlier),
  });
  return (
    <>
      <div class="plot-head">
        <h3>Samples</h3>
        {columns.length > 0 && (
          <Select
            bare
            label="Colour by"
            value={column}
            onChange={setAsked}
            options={[
              { value: "", label: "No colour" },
              ...columns.map((name) => ({ value: name, label: `Colour by ${name}` })),
            ]}
          />
        )}
      </div>
      <Plot
        label="Samples on their first two principal components"
        x={{ label: `PC 1 (${percent(shares[0])} of the variance)` }}
        y={{ label: `PC 2 (${percent(shares[1])})` }}
        marks={[mark]}
        legend={colouring}
        height={HEIGHT}
      />
    </>
  );
}

/** For each sample, a line from its 5th to its 95th percentile, thick between the quartiles. */
function spreads(samples: Sample[]): Mark {
  return {
    xs: [0.5, samples.length + 0.5],
    ys: samples.flatMap((sample) => sample.quartiles),
    draw: (x, y) => {
      const width = Math.min(14, Math.max(0.5, ((x(samples.length + 1) - x(1)) / samples.length) * 0.6));
      return samples.map(
        ({ name, outlier, quartiles: [low = 0, first = 0, middle = 0, third = 0, high = 0] }, index) => {
          const span = (from: number, to: number) => `M${x(index + 1)} ${from}V${to}`;
          return (
            <g key={name} stroke={outlier ? colour.danger : colour.accent}>
              <title>{name}</title>
              <path d={span(y(low), y(high))} stroke-width={Math.min(1, width)} opacity={0.35} />
              <path d={span(y(first), y(third))} stroke-width={width} opacity={0.45} />
              <path d={span(y(middle) - 1, y(middle) + 1)} stroke-width={width} />
            </g>
          );
        },
      );
    },
  };
}

const VIEWS = [
  { value: "before", label: "As read" },
  { value: "after", label: "Prepared" },
  { value: "samples", label: "By sample" },
] as const;

export function ValuePlots({ overview }: { overview: Overview }) {
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("after");
  function histogram({ edges, shares }: Overview["after"]) {
    const bins = shares.map((share, i) => ({
      from: edges[i] as number,
      to: edges[i + 1] as number,
      height: 100 * share,
    }));
    const label = view === "before" ? "Value as read" : "Prepared value";
    return { label: `Histogram: ${label}`, x: { label }, y: { label: "% of values" }, marks: [bars(bins)] };
  }
  const plot =
    view === "samples"
      ? {
          label: "The spread of each sample's prepared values",
          x: { label: "Sample, in order of name" },
          y: { label: "Prepared value" },
          marks: [spreads(overview.shown_samples)],
        }
      : histogram(overview[view]);
  return (
    <div class="stack tight">
      <div class="plot-head">
        <h3>Values</h3>
        <Segmented bare label="Values to show" value={view} onChange={setView} options={VIEWS} />
      </div>
      <Plot {...plot} height={HEIGHT} />
    </div>
  );
}
