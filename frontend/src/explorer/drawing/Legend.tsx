import { RampKey } from "~/charts/CanvasFigure";
import { colour } from "~/styles/tokens";
import type { Outline } from "./geometry";
import type { LegendEntry } from "./scene";
import { EdgeShape, GroupShape, NodeShape } from "./shapes";

const ROW_HEIGHT = 19;
/** A letter's mean width in pixels. Text is not measured, since the legend is also drawn off the page. */
const LETTER_WIDTH = 5.7;
const SPACING = 14;
const RAMP_WIDTH = 124;

const spot = (x: number, halfWidth = 0, halfHeight = 0): Outline => ({ x, y: 0, halfWidth, halfHeight, round: true });

function symbolWidth(entry: LegendEntry): number {
  if ("ramp" in entry) return RAMP_WIDTH + 4;
  if ("note" in entry) return 0;
  return "node" in entry ? 17 : 30;
}

/** Sets the entries in rows of at most this width. */
export function flowLegend(entries: readonly LegendEntry[], width: number) {
  let [x, y, rowHeight] = [0, 0, ROW_HEIGHT];
  const placed = entries.map((entry) => {
    const needed = symbolWidth(entry) + entry.label.length * LETTER_WIDTH;
    if (x > 0 && x + needed > width) [x, y, rowHeight] = [0, y + rowHeight, ROW_HEIGHT];
    if ("ramp" in entry) rowHeight = ROW_HEIGHT + 12;
    const left = x;
    x += needed + SPACING;
    return { entry, x: left, y: y + ROW_HEIGHT / 2 };
  });
  return { placed, height: y + rowHeight };
}

export function Legend({ entries, width }: { entries: readonly LegendEntry[]; width: number }) {
  return (
    <g font-size={11} fill={colour.muted}>
      {flowLegend(entries, width).placed.map(({ entry, x, y }) => (
        <g key={entry.label} transform={`translate(${Math.round(x)} ${y})`}>
          {"node" in entry && <NodeShape look={entry.node} at={{ x: 6, y: 0 }} />}
          {"edge" in entry && <EdgeShape look={entry.edge} source={spot(-2)} target={spot(26)} />}
          {"group" in entry && <GroupShape outline={spot(12, 11, 6)} />}
          {"ramp" in entry && <RampKey ramp={entry.ramp} x={0} y={-4} />}
          <text x={symbolWidth(entry)} y={4}>
            {entry.label}
          </text>
        </g>
      ))}
    </g>
  );
}
