/** Measured and smoothed time courses in one shape. */

import type { Schema } from "~/api/client";

type Values = readonly (number | null)[];

/** One gene in one series. Without a fitted model, `lower` and `upper` are empty. */
export interface Curve {
  gene: string;
  series: string;
  sampleTimes: Values;
  samples: Values;
  times: Values;
  levels: Values;
  lower: Values;
  upper: Values;
}

export const timeLabel = (unit: string) => (unit ? `Time (${unit})` : "Time");

export const measuredCurves = ({ time_unit, courses }: Schema<"Courses">) => ({
  unit: time_unit,
  curves: courses.map(
    ({ gene, series, times, values, mean_times, means }): Curve => ({
      gene,
      series,
      sampleTimes: times,
      samples: values,
      times: mean_times,
      levels: means,
      lower: [],
      upper: [],
    }),
  ),
});

export const smoothedCurves = ({ time_unit, genes }: Schema<"Trajectories">) => ({
  unit: time_unit,
  curves: genes.flatMap(({ gene, curves }) =>
    curves.map(
      ({ sample_times, sample_values, smoothed, ...rest }): Curve => ({
        ...rest,
        gene,
        sampleTimes: sample_times,
        samples: sample_values,
        levels: smoothed,
      }),
    ),
  ),
});

/** Each gene in standard deviations from its mean over all series, so that differences between series remain. */
export function standardised(curves: readonly Curve[]): Curve[] {
  return curves.map((curve) => {
    const measured = curves.flatMap(({ gene, samples }) =>
      gene === curve.gene ? samples.filter((value) => value !== null) : [],
    );
    const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
    const centre = mean(measured);
    const spread = Math.sqrt(mean(measured.map((value) => (value - centre) ** 2))) || 1;
    const scaled = (values: Values) => values.map((value) => (value === null ? null : (value - centre) / spread));
    return {
      ...curve,
      samples: scaled(curve.samples),
      levels: scaled(curve.levels),
      lower: scaled(curve.lower),
      upper: scaled(curve.upper),
    };
  });
}
