import { CHARACTER, Figure, shorten } from "~/charts/Figure";
import { extent, scale } from "~/charts/scale";
import { rowsOf } from "~/charts/table";
import { colour, diverging } from "~/styles/tokens";
import { number } from "~/text/format";
import type { Finding } from "./findings";
import type { Contrast, Score } from "./results";

const [DOWN, PALE_DOWN, , PALE_UP, UP] = diverging;
export const directionColour = (value: number, strong = true) =>
  value > 0 ? (strong ? UP : PALE_UP) : strong ? DOWN : PALE_DOWN;

const [ROW, OTHERS, BAR, AXIS] = [23, 12, 13, 38];

interface Props {
  contrast: Contrast;
  findings: readonly Finding[];
  current?: string;
  onPick: (regulator: string) => void;
}

/** As many names as fit, and the count of the rest. */
function fitted(scores: readonly Score[], letters: number): string {
  const text = (shown: number) => {
    const names = scores.slice(0, shown).map((score) => score.regulator);
    return `with ${names.join(", ")}${shown < scores.length ? ` and ${scores.length - shown} more` : ""}`;
  };
  let shown = Math.min(scores.length, 12);
  while (shown > 1 && text(shown).length > letters) shown -= 1;
  return text(shown);
}

export function Bars({ contrast, findings, current, onPick }: Props) {
  let bottom = 0;
  const rows = findings.map((finding) => {
    const height = ROW + (finding.others.length ? OTHERS : 0);
    bottom += height;
    return { ...finding, top: bottom - height, height };
  });
  const names = 14 + 7.6 * Math.min(14, Math.max(5, ...rows.map(({ leader }) => leader.regulator.length)));
  const fill = ({ score, selected }: Score) =>
    selected || !contrast.tested ? directionColour(score) : colour.lineStrong;
  const label = ({ score, selected }: Score) =>
    selected || !contrast.tested ? (score > 0 ? "More active" : "Less active") : "Not selected";
  const swatches = new Map(rows.map(({ leader }) => [label(leader), { label: label(leader), colour: fill(leader) }]));
  return (
    <Figure
      label={`Regulator activity in ${contrast.contrast}`}
      height={bottom + AXIS}
      legend={{ swatches: [...swatches.values()] }}
      table={() => rowsOf(findings.flatMap(({ leader, others }) => [leader, ...others]))}
    >
      {(width) => {
        const x = scale(extent([0, ...rows.map(({ leader }) => leader.score)]), [names, width - 8], width / 80);
        return (
          <>
            {rows.map(({ leader, others, top, height }) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the table below does the same by keyboard
              <g
                key={leader.regulator}
                class="pick"
                transform={`translate(0 ${top})`}
                onClick={() => onPick(leader.regulator)}
              >
                <title>
                  {`${leader.regulator}: ${number(leader.score)}${contrast.tested ? `, q = ${number(leader.q_value, 2)}` : ""}`}
                </title>
                <rect
                  class={[leader, ...others].some(({ regulator }) => regulator === current) ? "band current" : "band"}
                  width={width}
                  height={height}
                  rx={4}
                  fill="none"
                />
                <text
                  x={names - 8}
                  y={ROW / 2 + 4}
                  text-anchor="end"
                  font-size={12}
                  font-weight={leader.selected ? 600 : 400}
                  fill={colour.ink}
                >
                  {shorten(leader.regulator, 14)}
                </text>
                <rect
                  x={Math.min(x(0), x(leader.score))}
                  y={(ROW - BAR) / 2}
                  width={Math.abs(x(leader.score) - x(0))}
                  height={BAR}
                  rx={1.5}
                  fill={fill(leader)}
                />
                {others.length > 0 && (
                  <text
                    x={x(0) + (leader.score > 0 ? 4 : -4)}
                    y={ROW + 7}
                    font-size={10}
                    text-anchor={leader.score > 0 ? "start" : "end"}
                  >
                    {fitted(others, (leader.score > 0 ? width - x(0) - 4 : x(0) - 4) / (0.95 * CHARACTER))}
                  </text>
                )}
              </g>
            ))}
            <path d={`M${x(0)} 0V${bottom}M${names} ${bottom}H${width - 8}`} stroke={colour.lineStrong} />
            {x.ticks.map((tick) => (
              <text key={tick} x={x(tick)} y={bottom + 15} text-anchor="middle">
                {number(tick)}
              </text>
            ))}
            <text x={(names + width) / 2} y={bottom + 31} text-anchor="middle" fill={colour.ink}>
              {contrast.kind === "marker" ? "Specificity score" : "Activity score"}
            </text>
          </>
        );
      }}
    </Figure>
  );
}
