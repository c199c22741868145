/** Regulators by groups of cells. A click opens the regulon in the network. */

import { useState } from "preact/hooks";
import { useAction, useResource } from "~/api/hooks";
import { type Ramp, rampColour } from "~/charts/colours";
import { Figure, shorten, textWidth } from "~/charts/Figure";
import { rowsOf } from "~/charts/table";
import { colour, diverging } from "~/styles/tokens";
import { number, percent } from "~/text/format";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { useChoices } from "./choices";
import { levelOrder, standardised } from "./findings";
import { type GroupActivity, type Results, type Score, useResults } from "./results";

const MOST_REGULATORS = 200;
const RAMP: Ramp = { colours: diverging, range: [-2, 2], label: "Mean activity, scaled for each regulator" };
const [ROW, NAMES, WIDEST, RADIUS] = [21, 104, 64, 9];

type Ranked = Pick<Score, "contrast" | "regulator">;

/** One or two contrasts have room for more regulators each. */
const portion = ({ contrasts }: Results) => (contrasts.length > 2 ? 1 : 4);

/** Each contrast's best regulators that no earlier contrast has brought, so that they fall along the diagonal. */
async function load(results: Results, each: number) {
  const known = results.table("group_activity")?.columns.find(({ name }) => name === "level")?.levels ?? [];
  const ranked = await results.rows<Ranked>("activity", {}, ["contrast", "regulator"]);
  const contrasts = results.contrasts.map(({ contrast }) => contrast);
  const chosen = new Map<string, Ranked>();
  for (const place of levelOrder(contrasts)) {
    const best = ranked.filter(({ contrast }) => contrast === contrasts[place]);
    for (const score of best.slice(0, each * portion(results))) {
      if (!chosen.has(score.regulator) && chosen.size < MOST_REGULATORS) chosen.set(score.regulator, score);
    }
  }
  const regulator = chosen.size
    ? [...chosen.keys()]
    : (results
        .table("per_sample")
        ?.columns.slice(1, 1 + 4 * each)
        .map(({ name }) => name) ?? []);
  const dots = await results.rows<GroupActivity>("group_activity", { regulator });
  const rows = regulator.map((name) => ({
    name,
    contrast: chosen.get(name)?.contrast,
    dots: dots.filter((dot) => dot.regulator === name),
  }));
  return { rows, levels: levelOrder(known).map((code) => known[code] as string) };
}

export function DotPlotPart() {
  const [results, choices] = [useResults(), useChoices()];
  const [each, setEach] = useState(3);
  const resource = useResource(() => load(results, each), each);
  const open = useAction((regulator: string, contrast?: string) => {
    choices.choose(contrast ? { regulator, contrast } : { regulator });
    return choices.openRegulon(regulator);
  });
  const sizes = [1, 3, 5, 10].map((value) => ({ value, label: `Best ${value * portion(results)} of each` }));
  return (
    <Card
      title={`Regulators by ${results.groupColumn.replaceAll("_", " ")}`}
      lead={`A larger dot means that the regulator is active in more of the group's ${results.ofCells ? "cells" : "samples"}. Click a row to see its targets in the network.`}
      actions={
        <div class="inline-field">
          <Select label="Regulators" value={each} onChange={setEach} options={sizes} />
        </div>
      }
    >
      <ErrorNotice error={open.error} />
      <Loaded resource={resource}>{(data) => <Dots {...data} onPick={open.run} />}</Loaded>
    </Card>
  );
}

function Dots({
  rows,
  levels,
  onPick,
}: Awaited<ReturnType<typeof load>> & { onPick: (name: string, contrast?: string) => void }) {
  const slant = 0.72 * Math.max(0, ...levels.map((level) => textWidth(shorten(level, 26))));
  const [top, bottom] = [slant + 18, slant + 18 + ROW * rows.length];
  const radius = (share: number) => Math.max(1, RADIUS * Math.sqrt(share));
  return (
    <Figure
      label="Dot plot of regulators by group"
      height={bottom + 44}
      legend={{ ramp: RAMP }}
      table={() => rowsOf(rows.flatMap((row) => row.dots))}
    >
      {(width) => {
        const cell = Math.min(WIDEST, (width - NAMES - slant) / levels.length);
        const left = Math.max(NAMES, (width - cell * levels.length) / 2);
        const x = (level: string) => left + cell * (levels.indexOf(level) + 0.5);
        return (
          <>
            {levels.map((level) => (
              <g key={level} transform={`translate(${x(level)} ${top})`}>
                <line y2={bottom - top} stroke={colour.sunken} />
                <text transform="translate(0 -7) rotate(-45)" fill={colour.ink}>
                  {shorten(level, 26)}
                </text>
              </g>
            ))}
            {rows.map(({ name, contrast, dots }, row) => {
              const shades = standardised(dots.map((dot) => dot.mean));
              return (
                // biome-ignore lint/a11y/noStaticElementInteractions: a regulator's card does the same by keyboard
                <g
                  key={name}
                  class="pick"
                  transform={`translate(0 ${top + ROW * (row + 0.5)})`}
                  onClick={() => onPick(name, contrast)}
                >
                  <rect
                    class="band"
                    x={left - NAMES}
                    y={-ROW / 2}
                    width={NAMES + cell * levels.length}
                    height={ROW}
                    rx={4}
                    fill="none"
                  />
                  <text x={left - 6} y={4} text-anchor="end" fill={colour.ink}>
                    {shorten(name, 14)}
                  </text>
                  {dots.map(({ level, mean, share_active }, place) => (
                    <circle
                      key={level}
                      cx={x(level)}
                      r={radius(share_active)}
                      fill={rampColour(RAMP, shades[place] as number)}
                      stroke={colour.lineStrong}
                      stroke-width={0.6}
                    >
                      <title>{`${name} in ${level}: mean ${number(mean)}, active in ${percent(share_active)}`}</title>
                    </circle>
                  ))}
                </g>
              );
            })}
            <g transform={`translate(${width / 2 - 60} ${bottom + 24})`}>
              <text x={-8} y={4} text-anchor="end">
                Active in
              </text>
              {[0.1, 0.5, 1].map((share, place) => (
                <g key={share} transform={`translate(${place * 58 + 6})`}>
                  <circle r={radius(share)} fill={colour.lineStrong} />
                  <text x={radius(share) + 4} y={4}>
                    {percent(share)}
                  </text>
                </g>
              ))}
            </g>
          </>
        );
      }}
    </Figure>
  );
}
