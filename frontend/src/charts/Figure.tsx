import { Download, Sheet } from "lucide-preact";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { colour, font } from "~/styles/tokens";
import { number } from "~/text/format";
import { Button } from "~/ui/Button";
import { download, fileName, tsv } from "~/ui/download";
import { type Ramp, rampColour, type Swatch } from "./colours";
import type { Rows } from "./table";
import "./charts.css";

export interface Key {
  swatches?: readonly Swatch[];
  ramp?: Ramp;
}

interface Props {
  /** Says what the figure shows, for screen readers and the downloaded file's name. */
  label: string;
  height: number;
  legend?: Key;
  /** The numbers that are drawn, headings first, for a second button to download. */
  table?: () => Rows;
  /** Lies under the SVG, for more marks than a page can hold as elements. The download has it as a picture. */
  canvas?: RefObject<HTMLCanvasElement | null>;
  children: (width: number) => ComponentChildren;
}

const LINE = 17;
/** About how wide a letter is. */
export const CHARACTER = 6.2;
const RAMP = { width: 120, steps: 24 };

/** About how wide a text is at the figures' size. Gene names are mostly capitals, which are wider. */
export const textWidth = (text: string) => CHARACTER * text.length + 1.3 * (text.match(/[A-Z\d+mw]/g)?.length ?? 0);

export const shorten = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export function svgFile(element: SVGSVGElement, canvas?: HTMLCanvasElement | null): Blob {
  const copy = element.cloneNode(true) as SVGSVGElement;
  copy.setAttribute("font-family", font.figure);
  if (canvas) {
    const image = document.createElementNS(element.namespaceURI, "image");
    image.setAttribute("width", String(canvas.clientWidth));
    image.setAttribute("height", String(canvas.clientHeight));
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
    copy.prepend(image);
  }
  // XML cannot hold control characters, even escaped, and a name may have one.
  const text = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

/** A reference for an element, and that element's width as it changes. */
export function useWidth<T extends HTMLElement>() {
  const holder = useRef<T>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = holder.current as T;
    setWidth(element.clientWidth);
    // Waiting a frame keeps a change of height, made in answer, out of the observer's own round.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(element.clientWidth)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [holder, width] as const;
}

/** An SVG as wide as its place on the page, with its legend inside it and a button that downloads it. */
export function Figure({ label, height, legend, table, canvas, children }: Props) {
  const [holder, width] = useWidth<HTMLElement>();
  const svg = useRef<SVGSVGElement>(null);
  const swatches = flow(legend?.swatches ?? [], width);
  const rampTop = height + (swatches.length ? (swatches.at(-1)?.y ?? 0) + LINE : 0);
  const total = rampTop + (legend?.ramp ? 2 * LINE : 0);
  const save = () => svg.current && download(fileName(label, "svg"), svgFile(svg.current, canvas?.current));
  return (
    <figure ref={holder} class="figure" style={{ height: `${total}px` }}>
      {canvas && <canvas ref={canvas} style={{ height: `${height}px` }} />}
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
      <div class="figure-actions">
        {table && (
          <Button
            small
            icon={Sheet}
            title={`Download as a table: ${label}`}
            onClick={() =>
              download(fileName(label, "tsv"), new Blob([tsv(table())], { type: "text/tab-separated-values" }))
            }
          />
        )}
        <Button small icon={Download} title={`Download as SVG: ${label}`} onClick={save} />
      </div>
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
