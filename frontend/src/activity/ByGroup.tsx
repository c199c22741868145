/** One regulator's activity in each group of samples: a point a sample or, for many, a box. */

import { useResource } from "~/api/hooks";
import { category } from "~/charts/colours";
import { Figure, shorten, textWidth } from "~/charts/Figure";
import { extent, scale } from "~/charts/scale";
import type { Rows } from "~/charts/table";
import { colour } from "~/styles/tokens";
import { count, number } from "~/text/format";
import { Loaded } from "~/ui/States";
import { levelOrder, mean, quantile, sortedByGroup } from "./findings";
import { type Contrast, type Results, useResults } from "./results";

const MOST_POINTS = 300;
const QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
const GOLDEN_RATIO = 0.618034;
const AXIS = 36;

interface Group {
  name: string;
  fill: string;
  sorted: Float32Array;
  /** Left out where there are too many to draw. */
  samples?: { name: string; value: number }[];
}

/** A contrast within one level shows that level's samples alone. */
async function load(results: Results, regulator: string, column: string, contrast?: Contrast) {
  const within = contrast?.within ?? "";
  const few = (results.table("samples")?.rows ?? 0) <= MOST_POINTS;
  const [values, grouping, outer, names] = await Promise.all([
    results.values("per_sample", regulator),
    results.grouping(column),
    results.grouping(within),
    few ? results.rows("samples", {}, ["sample"]) : undefined,
  ]);
  const levels = grouping?.levels ?? ["All"];
  const level = outer?.levels.findLastIndex((name) => `${contrast?.level}, `.startsWith(`${name}, `)) ?? -1;
  const inside = (row: number) => level < 0 || outer?.codes[row] === level;
  const codes = values.map((_, row) => (inside(row) ? (grouping?.codes[row] ?? 0) : -1));
  const [sorted, colours] = [sortedByGroup(values, codes, levels.length), levelOrder(levels)];
  const groups = levelOrder(levels, contrast && [contrast.control]).map(
    (code): Group => ({
      name: levels[code] || "No value",
      fill: category(colours.indexOf(code)),
      sorted: sorted[code] as Float32Array,
      samples: names?.flatMap(({ sample }, row) =>
        codes[row] === code ? { name: String(sample), value: values[row] as number } : [],
      ),
    }),
  );
  return { regulator, groups: groups.filter((group) => group.sorted.length > 0) };
}

function tableOf(groups: readonly Group[]): Rows {
  if (groups[0]?.samples) {
    const rows = groups.flatMap((group) => group.samples?.map(({ name, value }) => [name, group.name, value]) ?? []);
    return [["sample", "group", "activity"], ...rows];
  }
  const summary = ({ name, sorted }: Group) => [
    name,
    sorted.length,
    mean(sorted),
    ...QUANTILES.map((share) => quantile(sorted, share)),
  ];
  return [["group", "n", "mean", ...QUANTILES.map((share) => `percentile_${100 * share}`)], ...groups.map(summary)];
}

export function ByGroup({ regulator, contrast, column }: { regulator: string; contrast?: Contrast; column?: string }) {
  const results = useResults();
  const isGrouping = (name?: string) => results.sampleColumns.some((each) => each.name === name && each.levels);
  const by = [column, contrast?.column, results.groupColumn].find(isGrouping) ?? "";
  const resource = useResource(() => load(results, regulator, by, contrast), [regulator, by, contrast]);
  return <Loaded resource={resource}>{(shown) => <Strips {...shown} />}</Loaded>;
}

function Strips({ regulator, groups }: { regulator: string; groups: readonly Group[] }) {
  const row = groups.length > 12 ? 16 : groups.length > 4 ? 22 : 32;
  const bottom = row * groups.length + 4;
  const names = 12 + Math.max(0, ...groups.map((group) => textWidth(shorten(group.name, 24))));
  const reach = groups.flatMap(({ sorted, samples }) =>
    (samples ? [0, 1] : [0.05, 0.95]).map((share) => quantile(sorted, share)),
  );
  return (
    <Figure label={`Activity of ${regulator} by group`} height={bottom + AXIS} table={() => tableOf(groups)}>
      {(width) => {
        const x = scale(extent(reach), [names, width - 8], width / 80);
        return (
          <>
            {x.ticks.map((tick) => (
              <g key={tick} transform={`translate(${x(tick)})`}>
                <line y2={bottom} stroke={colour.sunken} />
                <text y={bottom + 14} text-anchor="middle">
                  {number(tick)}
                </text>
              </g>
            ))}
            {groups.map(({ name, fill, sorted, samples }, place) => {
              const [least = 0, low = 0, middle = 0, high = 0, most = 0] = QUANTILES.map((share) =>
                x(quantile(sorted, share)),
              );
              const [centre, half] = [samples ? x(mean(sorted)) : middle, row * 0.32];
              return (
                <g key={name} transform={`translate(0 ${row * (place + 0.5)})`}>
                  <text x={names - 8} y={4} text-anchor="end" fill={colour.ink}>
                    {shorten(name, 24)}
                  </text>
                  {samples?.map((sample, index) => (
                    <circle
                      key={sample.name}
                      cx={x(sample.value)}
                      cy={half * (((index * GOLDEN_RATIO) % 1) - 0.5) * 1.4}
                      r={samples.length > 20 ? 2.5 : 4}
                      fill={fill}
                      fill-opacity={0.8}
                    >
                      <title>{`${sample.name}: ${number(sample.value)}`}</title>
                    </circle>
                  )) ?? (
                    <g>
                      <title>{`${name}: the median, middle half and middle 90% of ${count(sorted.length)}`}</title>
                      <line x1={least} x2={most} stroke={fill} />
                      <rect x={low} y={-half} width={high - low} height={2 * half} rx={2} fill={fill} />
                    </g>
                  )}
                  <line
                    x1={centre}
                    x2={centre}
                    y1={-half}
                    y2={half}
                    stroke={samples ? colour.ink : colour.surface}
                    stroke-width={1.6}
                  />
                </g>
              );
            })}
            <path d={`M${names} ${bottom}H${width - 8}`} stroke={colour.lineStrong} />
            <text x={(names + width) / 2} y={bottom + 30} text-anchor="middle" fill={colour.ink}>
              Activity of {shorten(regulator, 30)}
            </text>
          </>
        );
      }}
    </Figure>
  );
}
