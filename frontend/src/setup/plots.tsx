import { useState } from "preact/hooks";
import { Chart } from "~/charts/Chart";
import { Segmented, Select } from "~/ui/Field";
import type { Overview } from "./useCheck";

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
  const placed = samples.map(({ name, components: [x = 0, y = 0], columns, outlier }) => ({
    name,
    x,
    y,
    group: columns[column] ?? "",
    flagged: outlier,
  }));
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
      <Chart plot={{ figure: "components", samples: placed, shares: [shares[0] ?? 0, shares[1] ?? 0], column }} />
    </>
  );
}

const VIEWS = [
  { value: "before", label: "As read" },
  { value: "after", label: "Prepared" },
  { value: "samples", label: "By sample" },
] as const;

export function ValuePlots({ overview }: { overview: Overview }) {
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("after");
  const samples = overview.shown_samples.map(({ name, quartiles, outlier }) => ({
    name,
    percentiles: quartiles as [number, number, number, number, number],
    flagged: outlier,
  }));
  return (
    <div class="stack tight">
      <div class="plot-head">
        <h3>Values</h3>
        <Segmented bare label="Values to show" value={view} onChange={setView} options={VIEWS} />
      </div>
      {view === "samples" ? (
        <Chart plot={{ figure: "spreads", samples }} />
      ) : (
        <Chart plot={{ figure: view === "before" ? "values_as_read" : "prepared_values", histogram: overview[view] }} />
      )}
    </div>
  );
}
