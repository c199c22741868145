import type { ComponentChildren, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { colour, font } from "~/styles/tokens";
import { number } from "~/text/format";
import { download, fileName, tsv, type Value } from "~/ui/download";
import { type Ramp, rampColour, type Swatch } from "./colours";
import { pngFile, svgFile } from "./pictures";
import { SaveButtons } from "./SaveButtons";
import { useWidth } from "./useWidth";
import "./charts.css";

/** A figure's numbers, headings first. */
export type Rows = readonly (readonly Value[])[];

export interface Key {
  swatches?: readonly Swatch[];
  ramp?: Ramp;
}

interface Props {
  /** Says what the figure shows, for screen readers and the downloaded file's name. */
  label: string;
  height: number;
  legend?: Key;
  table: () => Promise<Rows>;
  /** Lies under the SVG, for more marks than a page can hold as elements. The download has it as a picture. */
  canvas: RefObject<HTMLCanvasElement | null>;
  children: (width: number) => ComponentChildren;
}

const LINE = 17;
/** About how wide a letter is. */
const CHARACTER = 6.2;
const RAMP = { width: 120, steps: 24 };

/** About how wide a text is at the figures' size. Gene names are mostly capitals, which are wider. */
export const textWidth = (text: string) => CHARACTER * text.length + 1.3 * (text.match(/[A-Z\d+mw]/g)?.length ?? 0);

export const shorten = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** A canvas as wide as its place on the page, under an SVG that has its names and its legend. */
export function CanvasFigure({ label, height, legend, table, canvas, children }: Props) {
  const [holder, width] = useWidth<HTMLElement>();
  const svg = useRef<SVGSVGElement>(null);
  const swatches = flow(legend?.swatches ?? [], width);
  const rampTop = height + (swatches.length ? (swatches.at(-1)?.y ?? 0) + LINE : 0);
  const total = rampTop + (legend?.ramp ? 2 * LINE : 0);
  async function save(format: "svg" | "png" | "tsv") {
    const picture = () => svgFile(svg.current as SVGSVGElement, canvas.current);
    const file = format === "tsv" ? new Blob([tsv(await table())], { type: "text/tab-separated-values" }) : picture();
    download(fileName(label, format), format === "png" ? await pngFile(file) : file);
  }
  return (
    <figure ref={holder} class="chart canvas-figure">
      <canvas ref={canvas} style={{ height: `${height}px` }} />
      {width > 0 && (
        <svg
          ref={svg}
          role="img"
          aria-label={label}
          width={width}
          height={total}
          font-family={font.text}
          font-size={11}
          fill={colour.muted}
        >
          {children(width)}
          {swatches.map(({ x, y, text, fill }) => (
            <g key={fill + text} transform={`translate(${x} ${height + y + LINE / 2})`}>
              <circle cx={5} r={4} fill={fill} />
              <text x={13} y={4}>
                {text}
              </text>
            </g>
          ))}
          {legend?.ramp && <RampKey ramp={legend.ramp} x={(width - RAMP.width) / 2} y={rampTop + 4} />}
        </svg>
      )}
      <SaveButtons label={label} formats={["svg", "png", "tsv"]} onSave={save} />
    </figure>
  );
}

function flow(swatches: readonly Swatch[], width: number) {
  let [x, y] = [0, 0];
  return swatches.map((swatch) => {
    const text = shorten(swatch.label, 36);
    const needed = 24 + textWidth(text);
    if (x > 0 && x + needed > width) [x, y] = [0, y + LINE];
    x += needed;
    return { x: x - needed, y, text, fill: swatch.colour };
  });
}

export function RampKey({ ramp, x, y }: { ramp: Ramp; x: number; y: number }) {
  const [low, high] = ramp.range;
  const step = RAMP.width / RAMP.steps;
  const fills = Array.from({ length: RAMP.steps }, (_, i) =>
    rampColour(ramp, low + ((high - low) * i) / (RAMP.steps - 1)),
  );
  return (
    <g transform={`translate(${x} ${y})`}>
      {fills.map((fill, index) => (
        <rect key={index} x={index * step} width={step + 0.5} height={8} fill={fill} />
      ))}
      {ramp.label && (
        <text x={-8} y={8} text-anchor="end">
          {ramp.label}
        </text>
      )}
      <text y={21}>{number(low, 2)}</text>
      <text x={RAMP.width} y={21} text-anchor="end">
        {number(high, 2)}
      </text>
    </g>
  );
}
