import { colour } from "~/styles/tokens";
import { number } from "~/text/format";
import { Figure, type Key, shorten } from "./Figure";
import type { Mark } from "./marks";
import { extent, type Range, scale } from "./scale";
import type { Rows } from "./table";

export interface Axis {
  label: string;
  /** By default, whatever the marks reach. */
  range?: Range;
  log?: boolean;
  /** Names for the positions 0, 1, 2 and so on, in place of numbers. */
  names?: readonly string[];
}

interface Props {
  label: string;
  x: Axis;
  y: Axis;
  marks: readonly Mark[];
  legend?: Key;
  height?: number;
  table?: () => Rows;
}

const MARGIN = { top: 6, right: 10, bottom: 38, left: 50 };

/** Marks on two axes, drawn in the order given. */
export function Plot({ label, x, y, marks, legend, table, height = 240 }: Props) {
  const bottom = height - MARGIN.bottom;
  const xRange = x.range ?? extent(marks.flatMap((mark) => mark.xs));
  const yRange = y.range ?? extent(marks.flatMap((mark) => mark.ys));
  return (
    <Figure label={label} height={height} legend={legend} table={table}>
      {(width) => {
        const right = width - MARGIN.right;
        const across = scale(xRange, [MARGIN.left, right], Math.max(3, width / 90), x.log);
        const up = scale(yRange, [bottom, MARGIN.top], Math.max(3, height / 55), y.log);
        const room = Math.max(3, Math.floor((right - MARGIN.left) / (x.names?.length ?? 1) / 6.5));
        return (
          <>
            {up.ticks.map((tick) => (
              <g key={tick} transform={`translate(0 ${up(tick)})`}>
                <line x1={MARGIN.left} x2={right} stroke={colour.sunken} />
                <text x={MARGIN.left - 6} y={4} text-anchor="end">
                  {number(tick, 4)}
                </text>
              </g>
            ))}
            {(x.names?.map((_, index) => index) ?? across.ticks).map((tick) => (
              <g key={tick} transform={`translate(${across(tick)} ${bottom})`}>
                <line y2={4} stroke={colour.lineStrong} />
                <text y={16} text-anchor="middle">
                  {x.names ? shorten(x.names[tick] ?? "", room) : number(tick, 4)}
                </text>
              </g>
            ))}
            <path d={`M${MARGIN.left} ${MARGIN.top}V${bottom}H${right}`} fill="none" stroke={colour.lineStrong} />
            {marks.map((mark) => mark.draw(across, up))}
            <g fill={colour.ink} text-anchor="middle">
              <text x={(MARGIN.left + right) / 2} y={height - 6}>
                {shorten(x.label, 60)}
              </text>
              <text transform={`translate(11 ${(MARGIN.top + bottom) / 2}) rotate(-90)`}>{shorten(y.label, 36)}</text>
            </g>
          </>
        );
      }}
    </Figure>
  );
}
