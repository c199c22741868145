import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { cellPaths } from "~/charts/cells";
import { byText, type Ramp, rampColour } from "~/charts/colours";
import { CHARACTER, Figure, shorten, textWidth } from "~/charts/Figure";
import { useExplorer } from "~/explorer/state/explorer";
import { colour, diverging } from "~/styles/tokens";
import { words } from "~/text/format";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ContrastChoice, useChoices } from "./choices";
import { levelOrder, spread, standardised } from "./findings";
import { Head } from "./Head";
import { type Results, useResults } from "./results";

const SIZES = [20, 30, 50, 100];
const RAMP: Ramp = { colours: diverging, range: [-2, 2], label: "Standard deviations from the regulator's mean" };
const [ROW, NAMES, STRIP, WIDEST] = [15, 104, 30, 56];

type Row = Record<string, string | number>;

async function load(results: Results, regulators: string[], column: string, first: string[]) {
  const [rows, about] = await Promise.all([
    results.rows("per_sample", {}, ["sample", ...regulators]),
    column ? results.rows("samples", {}, [column]) : [],
  ]);
  const groups = rows.map((_, row) => String(about[row]?.[column] ?? ""));
  const order = levelOrder(groups, first);
  return {
    regulators,
    column,
    samples: order.map((row) => rows[row] as Row),
    groups: order.map((row) => groups[row] as string),
  };
}

/** With no contrast to rank them, the regulators go by how much they differ between the samples. */
async function mostVaried(results: Results): Promise<string[]> {
  const rows = await results.rows("per_sample");
  const spreads = results.regulators.map((name) => ({ name, size: spread(rows.map((row) => Number(row[name]))) }));
  return spreads.sort((a, b) => b.size - a.size).map(({ name }) => name);
}

export function HeatMapPart() {
  const [explorer, results, choices] = [useExplorer(), useResults(), useChoices()];
  const [size, setSize] = useState(30);
  const columns = results.sampleColumns.map(({ name }) => name);
  const [column, setColumn] = useState(
    columns.includes(results.groupColumn) ? results.groupColumn : (columns[0] ?? ""),
  );
  const varied = useResource(async () => (choices.contrast ? [] : mostVaried(results)), null);
  const best = choices.scores.data?.slice(0, size).sort((a, b) => b.score - a.score);
  const shown = (choices.contrast ? best?.map((score) => score.regulator) : varied.data?.slice(0, size)) ?? [];
  const first = choices.contrast
    ? [choices.contrast.control, choices.contrast.kind === "groups" ? choices.contrast.case : ""]
    : [];
  const resource = useResource(() => load(results, shown, column, first), [shown, column, first]);
  function open(regulator: string) {
    choices.choose({ regulator });
    explorer.open("activity/ranking");
  }
  return (
    <>
      {!results.has("activity") && <Head />}
      <Card
        title="Activity in each sample"
        lead={
          choices.contrast
            ? "Replicates that agree make a regulator believable. The most raised are at the top."
            : "No groups were compared, so these are the regulators that differ most between the samples."
        }
      >
        <div class="row activity-choices">
          <ContrastChoice choices={choices} />
          <div class="inline-field">
            <Select
              label="Regulators"
              value={size}
              onChange={setSize}
              options={SIZES.map((value) => ({ value, label: `Best ${value}` }))}
            />
          </div>
          {columns.length > 0 && (
            <div class="inline-field">
              <Select
                label="Group samples by"
                value={column}
                onChange={setColumn}
                options={columns.map((value) => ({ value, label: words(value) }))}
              />
            </div>
          )}
        </div>
        <Loaded resource={resource}>
          {(data) => data.regulators.length > 0 && <Squares {...data} onPick={open} />}
        </Loaded>
      </Card>
    </>
  );
}

function Squares(props: Awaited<ReturnType<typeof load>> & { onPick: (regulator: string) => void }) {
  const { regulators, column, samples, groups, onPick } = props;
  const grouping = byText(groups);
  const shade = (value: number) => rampColour(RAMP, Math.round(value * 8) / 8);
  const cells = cellPaths(regulators.map((name) => standardised(samples.map((row) => Number(row[name]))).map(shade)));
  const [top, named] = [column ? STRIP : 0, samples.length <= 60];
  const bottom = top + ROW * regulators.length;
  const below = named
    ? 14 + 0.72 * CHARACTER * Math.min(20, Math.max(...samples.map((row) => String(row.sample).length)))
    : 0;
  const table = () => [
    ["sample", column || "group", ...regulators],
    ...samples.map((row, place) => [row.sample, groups[place], ...regulators.map((name) => row[name])]),
  ];
  return (
    <Figure
      label="Heat map of regulators by samples"
      height={bottom + below + 10}
      legend={{ swatches: grouping.swatches, ramp: RAMP }}
      table={table}
    >
      {(width) => {
        const cell = Math.min(WIDEST, (width - NAMES) / samples.length);
        const borders = groups.flatMap((group, place) =>
          place > 0 && group !== groups[place - 1] ? `M${place * cell} 0V${bottom}` : [],
        );
        return (
          <g transform={`translate(${NAMES + (width - NAMES - cell * samples.length) / 2})`}>
            {column && (
              <g transform={`translate(0 ${STRIP - 12}) scale(${cell} 8)`}>{cellPaths([groups.map(grouping.of)])}</g>
            )}
            {[...new Set(groups)].map((group) => {
              const [from, to] = [groups.indexOf(group), groups.lastIndexOf(group) + 1];
              const fits = textWidth(group) < cell * (to - from);
              return (
                fits && (
                  <text key={group} x={(cell * (from + to)) / 2} y={STRIP - 17} text-anchor="middle" fill={colour.ink}>
                    {group}
                  </text>
                )
              );
            })}
            <g transform={`translate(0 ${top}) scale(${cell} ${ROW})`}>{cells}</g>
            {cell > 6 && <path d={borders.join("")} stroke={colour.surface} stroke-width={3} />}
            {regulators.map((name, row) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the table of regulators does the same by keyboard
              <text
                key={name}
                class="pick"
                x={-6}
                y={top + ROW * (row + 1) - 3.5}
                text-anchor="end"
                fill={colour.ink}
                onClick={() => onPick(name)}
              >
                {shorten(name, 14)}
              </text>
            ))}
            {named &&
              samples.map(({ sample }, place) => (
                <text
                  key={sample}
                  transform={`translate(${cell * (place + 0.5) + 3} ${bottom + 9}) rotate(-45)`}
                  text-anchor="end"
                  font-size={10}
                >
                  {shorten(String(sample), 20)}
                </text>
              ))}
          </g>
        );
      }}
    </Figure>
  );
}
