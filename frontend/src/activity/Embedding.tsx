import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CanvasFigure, type Key, type Rows, shorten, textWidth } from "~/charts/CanvasFigure";
import { useWidth } from "~/charts/useWidth";
import { colour } from "~/styles/tokens";
import { type Camera, type Cloud, magnification, nearest, paint } from "./raster";

const MOST_ZOOM = 60;
const REACH = 8;
const LINE = 13;

export interface Layer {
  label: string;
  pixels: Uint32Array;
  legend: Key;
  names?: { name: string; x: number; y: number }[];
  describe: (cell: number) => string;
  table: () => Promise<Rows>;
}

/** The names in sight, in pixels. One that would cover an earlier name moves down a line. */
function placed(names: NonNullable<Layer["names"]>, camera: Camera, width: number, height: number) {
  const unit = magnification(camera, width, height);
  const boxes: { text: string; x: number; y: number; half: number }[] = [];
  for (const name of names.toSorted((a, b) => a.y - b.y)) {
    const [text, middle] = [shorten(name.name, 24), width / 2 + (name.x - camera.x) * unit];
    const half = 0.55 * textWidth(text);
    const box = {
      text,
      half,
      x: Math.min(width - half, Math.max(half, middle)),
      y: height / 2 + (name.y - camera.y) * unit,
    };
    for (const other of boxes.toSorted((a, b) => a.y - b.y)) {
      if (Math.abs(other.x - box.x) < other.half + half && Math.abs(other.y - box.y) < LINE) box.y = other.y + LINE;
    }
    if (middle > 0 && middle < width && box.y < height) boxes.push(box);
  }
  return boxes;
}

/** The cells, coloured one way. Pictures that share a camera move together. */
export function Embedding({ cloud, layer, camera }: { cloud: Cloud; layer: Layer; camera: Signal<Camera> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = useRef<ImageData>(undefined);
  const [holder, width] = useWidth<HTMLDivElement>();
  const [tip, setTip] = useState<{ x: number; y: number; cell: number }>();
  const [height, seen] = [Math.min(width, 460), camera.value];
  const unit = magnification(seen, width, height);

  useLayoutEffect(() => {
    // Of several moves within a frame, only the last is drawn.
    const frame = requestAnimationFrame(() => {
      const [across = 0, down = 0] = [width, height].map((side) => Math.round(side * Math.min(2, devicePixelRatio)));
      if (!canvas.current || !across) return;
      if (image.current?.width !== across) {
        image.current = new ImageData(across, down);
        Object.assign(canvas.current, { width: across, height: down });
      }
      paint(new Uint32Array(image.current.data.buffer), across, cloud, layer.pixels, seen);
      canvas.current.getContext("2d")?.putImageData(image.current, 0, 0);
    });
    return () => cancelAnimationFrame(frame);
  }, [cloud, layer, seen, width]);

  /** Where the pointer is, in pixels from the middle. */
  function offset(event: MouseEvent): [number, number] {
    const { left, top } = (holder.current as HTMLElement).getBoundingClientRect();
    return [event.clientX - left - width / 2, event.clientY - top - height / 2];
  }
  function onPointerMove(event: PointerEvent) {
    const [[x, y], now] = [offset(event), camera.value];
    if (event.buttons) camera.value = { ...now, x: now.x - event.movementX / unit, y: now.y - event.movementY / unit };
    const cell = event.buttons ? undefined : nearest(cloud, now.x + x / unit, now.y + y / unit, REACH / unit);
    setTip(cell === undefined ? undefined : { x: x + width / 2, y: y + height / 2, cell });
  }
  function onWheel(event: WheelEvent) {
    const [[x, y], now] = [offset(event), camera.value];
    const zoom = Math.min(MOST_ZOOM, Math.max(1, now.zoom * Math.exp(-event.deltaY / 400)));
    // Once the whole picture is in view, the wheel scrolls the page.
    if (zoom === now.zoom) return;
    event.preventDefault();
    const shift = (1 - now.zoom / zoom) / magnification(now, width, height);
    camera.value = zoom === 1 ? { x: 0, y: 0, zoom } : { x: now.x + x * shift, y: now.y + y * shift, zoom };
  }

  return (
    <div
      ref={holder}
      class="embedding"
      onPointerMove={onPointerMove}
      onPointerLeave={() => setTip(undefined)}
      onWheel={onWheel}
    >
      <CanvasFigure label={layer.label} height={height} legend={layer.legend} canvas={canvas} table={layer.table}>
        {() => (
          <g
            text-anchor="middle"
            font-weight={600}
            fill={colour.ink}
            stroke={colour.surface}
            stroke-width={3}
            stroke-linejoin="round"
            paint-order="stroke"
          >
            {placed(layer.names ?? [], seen, width, height).map(({ text, x, y }) => (
              <text key={text} x={x} y={y}>
                {text}
              </text>
            ))}
          </g>
        )}
      </CanvasFigure>
      {tip && (
        <span class="chart-tip small" style={{ left: `${tip.x}px`, top: `${tip.y}px` }}>
          {layer.describe(tip.cell)}
        </span>
      )}
    </div>
  );
}
