/** Regulators by cell type or, where conditions were compared, by contrast. A click opens the regulon in the network. */

import { useState } from "preact/hooks";
import { useAction, useResource } from "~/api/hooks";
import { type Ramp, rampColour } from "~/charts/colours";
import { Figure, shorten, textWidth } from "~/charts/Figure";
import { extent } from "~/charts/scale";
import { rowsOf } from "~/charts/table";
import { colour, diverging } from "~/styles/tokens";
import { number, percent } from "~/text/format";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { useChoices } from "./choices";
import { levelOrder, standardised } from "./findings";
import { type Results, type Score, useResults } from "./results";

const MOST_REGULATORS = 200;
const LONGEST_NAME = 40;
const NOT_SELECTED = 0.2;
const [ROW, NAMES, WIDEST, RADIUS] = [21, 104, 64, 9];

type Ranked = Pick<Score, "contrast" | "regulator" | "score" | "q_value" | "selected">;

interface Grid {
  columns: string[];
  rows: { name: string; dots: { column: string; shade: number; area: number; title: string }[] }[];
  ramp: Ramp;
  /** What the dots' areas mean. */
  key: { area: number; label: string }[];
  table: object[];
}

const isByContrast = ({ contrasts }: Results) =>
  contrasts.length > 1 && contrasts.every(({ kind }) => kind !== "marker");

export const hasDotPlot = (results: Results) =>
  isByContrast(results) || (results.has("group_activity") && (results.ofCells || results.contrasts.length > 1));

/** One or two contrasts have room for more regulators each. */
const portion = ({ contrasts }: Results) => (contrasts.length > 2 ? 1 : 4);

/** Each contrast's best regulators, in turn, so that they fall along the diagonal. Each comes with its contrast. */
function leaders(scores: readonly Ranked[], contrasts: readonly string[], each: number): Map<string, string> {
  const chosen = new Map<string, string>();
  for (const contrast of contrasts) {
    const own = scores.filter((score) => score.contrast === contrast);
    for (const { regulator } of own.sort((a, b) => Number(b.selected) - Number(a.selected)).slice(0, each)) {
      if (!chosen.has(regulator) && chosen.size < MOST_REGULATORS) chosen.set(regulator, contrast);
    }
  }
  return chosen;
}

function byContrast(results: Results, scores: readonly Ranked[], names: string[]): Grid {
  const table = scores.filter(({ regulator }) => names.includes(regulator));
  const reach = extent(table.map(({ score }) => Math.abs(score)))[1];
  const tested = results.contrasts.some((contrast) => contrast.tested);
  const dot = ({ contrast, regulator, score, selected, q_value }: Ranked) => ({
    column: contrast,
    shade: score,
    area: selected || !tested ? 1 : NOT_SELECTED,
    title: `${regulator} in ${contrast}: ${number(score)}${q_value === null ? "" : `, q = ${number(q_value, 2)}`}`,
  });
  const key = [
    { area: 1, label: "Selected" },
    { area: NOT_SELECTED, label: "Not selected" },
  ];
  return {
    columns: results.contrasts.map(({ contrast }) => contrast),
    rows: names.map((name) => ({ name, dots: table.filter(({ regulator }) => regulator === name).map(dot) })),
    ramp: { colours: diverging, range: [-reach, reach], label: "Activity score" },
    key: tested ? key : [],
    table,
  };
}

async function byGroup(results: Results, names: string[]): Promise<Grid> {
  const table = await results.rows("group_activity", { regulator: names });
  const levels = [...new Set(table.map(({ level }) => level))];
  function row(name: string) {
    const own = table.filter(({ regulator }) => regulator === name);
    const shades = standardised(own.map(({ mean }) => mean));
    const dots = own.map(({ level, mean, share_active }, place) => ({
      column: level,
      shade: shades[place] as number,
      area: share_active,
      title: `${name} in ${level}: mean ${number(mean)}, above its average in ${percent(share_active)}`,
    }));
    return { name, dots };
  }
  return {
    columns: levelOrder(levels).map((place) => levels[place] as string),
    rows: names.map(row),
    ramp: { colours: diverging, range: [-2, 2], label: "Mean activity, scaled for each regulator" },
    key: [0.1, 0.5, 1].map((area) => ({ area, label: percent(area) })),
    table,
  };
}

async function load(results: Results, each: number) {
  const scores = await results.rows("activity", {}, ["contrast", "regulator", "score", "q_value", "selected"]);
  const contrasts = results.contrasts.map(({ contrast }) => contrast);
  const inOrder = isByContrast(results) ? contrasts : levelOrder(contrasts).map((place) => contrasts[place] as string);
  const chosen = leaders(scores, inOrder, each);
  const names = chosen.size ? [...chosen.keys()] : results.regulators.slice(0, each);
  return { chosen, grid: isByContrast(results) ? byContrast(results, scores, names) : await byGroup(results, names) };
}

export function DotPlotPart() {
  const [results, choices] = [useResults(), useChoices()];
  const [each, setEach] = useState((isByContrast(results) && portion(results) === 1 ? 10 : 3) * portion(results));
  const resource = useResource(() => load(results, each), each);
  const open = useAction((regulator: string) => {
    const contrast = resource.data?.chosen.get(regulator);
    choices.choose(contrast ? { regulator, contrast } : { regulator });
    return choices.openRegulon(regulator);
  });
  const sizes = [1, 3, 5, 10].map((size) => size * portion(results));
  const title = `Regulators by ${isByContrast(results) ? "contrast" : results.groupColumn.replaceAll("_", " ")}`;
  const area = `A larger dot means that the regulator is above its average in more of the group's ${results.ofCells ? "cells" : "samples"}. `;
  return (
    <Card
      title={title}
      lead={`${isByContrast(results) ? "" : area}Click a row to see the regulator's targets in the network.`}
      actions={
        <div class="inline-field">
          <Select
            label="Regulators"
            value={each}
            onChange={setEach}
            options={sizes.map((value) => ({ value, label: `Best ${value} of each` }))}
          />
        </div>
      }
    >
      <ErrorNotice error={open.error} />
      <Loaded resource={resource}>{({ grid }) => <Dots label={title} grid={grid} onPick={open.run} />}</Loaded>
    </Card>
  );
}

function Dots({ label, grid, onPick }: { label: string; grid: Grid; onPick: (name: string) => void }) {
  const { columns, rows, ramp, key, table } = grid;
  const slant = 0.72 * Math.max(0, ...columns.map((column) => textWidth(shorten(column, LONGEST_NAME))));
  const [top, bottom] = [slant + 18, slant + 18 + ROW * rows.length];
  const radius = (area: number) => Math.max(1, RADIUS * Math.sqrt(area));
  return (
    <Figure label={label} height={bottom + 44} legend={{ ramp }} table={() => rowsOf(table)}>
      {(width) => {
        const cell = Math.min(WIDEST, (width - NAMES - slant) / columns.length);
        const left = NAMES + (width - NAMES - slant - cell * columns.length) / 2;
        const x = (column: string) => left + cell * (columns.indexOf(column) + 0.5);
        const step = 36 + Math.max(0, ...key.map(({ label }) => textWidth(label)));
        return (
          <>
            {columns.map((column) => (
              <g key={column} transform={`translate(${x(column)} ${top})`}>
                <line y2={bottom - top} stroke={colour.sunken} />
                <text transform="translate(0 -7) rotate(-45)" fill={colour.ink}>
                  {shorten(column, LONGEST_NAME)}
                </text>
              </g>
            ))}
            {rows.map(({ name, dots }, row) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: a regulator's card does the same by keyboard
              <g
                key={name}
                class="pick"
                transform={`translate(0 ${top + ROW * (row + 0.5)})`}
                onClick={() => onPick(name)}
              >
                <rect
                  class="band"
                  x={left - NAMES}
                  y={-ROW / 2}
                  width={NAMES + cell * columns.length}
                  height={ROW}
                  rx={4}
                  fill="none"
                />
                <text x={left - 6} y={4} text-anchor="end" fill={colour.ink}>
                  {shorten(name, 14)}
                </text>
                {dots.map(({ column, shade, area, title }) => (
                  <circle
                    key={column}
                    cx={x(column)}
                    r={radius(area)}
                    fill={rampColour(ramp, shade)}
                    stroke={colour.lineStrong}
                    stroke-width={0.6}
                  >
                    <title>{title}</title>
                  </circle>
                ))}
              </g>
            ))}
            {key.map(({ area, label }, place) => (
              <g
                key={label}
                transform={`translate(${width / 2 + step * (place - key.length / 2) + RADIUS} ${bottom + 24})`}
              >
                <circle r={radius(area)} fill={colour.lineStrong} />
                <text x={radius(area) + 4} y={4}>
                  {label}
                </text>
              </g>
            ))}
          </>
        );
      }}
    </Figure>
  );
}
