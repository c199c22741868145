import { type Body, type Box, bounds, type Point } from "./graph";

/** Pixels to a column of the skyline, which is the outline of what has been placed. */
const CELL = 12;
const GAP = 14;
/** Multiples of the width that a packing with no gaps would have. Real ones have gaps, so most are wider. */
const WIDTHS_TRIED = [0.9, 1, 1.1, 1.2, 1.35, 1.5];

/** Drops each box, in order, where it comes to rest highest within the given width. */
function stack(boxes: readonly Box[], width: number) {
  const cells = (length: number) => Math.ceil((length + GAP) / CELL);
  const skyline = new Float64Array(Math.max(cells(width), ...boxes.map((box) => cells(box.width))));
  const corners = boxes.map((box): Point => {
    const needed = cells(box.width);
    let best = { column: 0, y: Number.POSITIVE_INFINITY };
    for (let column = 0; column + needed <= skyline.length; column++) {
      if (column > 0 && skyline[column] === skyline[column - 1]) continue;
      const y = Math.max(...skyline.subarray(column, column + needed));
      if (y < best.y) best = { column, y };
    }
    skyline.fill(best.y + box.height + GAP, best.column, best.column + needed);
    return { x: best.column * CELL, y: best.y };
  });
  return { corners, width: (skyline.findLastIndex((height) => height > 0) + 1) * CELL, height: Math.max(...skyline) };
}

/** Moves separate parts next to each other, from `origin`, so that they fill a frame of this width to height ratio. */
export function pack(parts: readonly Body[][], aspect: number, origin: Point = { x: 0, y: 0 }): void {
  const boxes = parts.map(bounds);
  const area = boxes.reduce((sum, box) => sum + (box.width + GAP) * (box.height + GAP), 0);
  const reach = ({ width, height }: { width: number; height: number }) => Math.max(width / aspect, height);
  const { corners } = WIDTHS_TRIED.map((factor) => stack(boxes, factor * Math.sqrt(area * aspect))).reduce(
    (best, packing) => (reach(packing) < reach(best) ? packing : best),
  );
  for (const [index, part] of parts.entries()) {
    const [corner, box] = [corners[index] as Point, boxes[index] as Box];
    for (const body of part) {
      body.x += origin.x + corner.x - box.left;
      body.y += origin.y + corner.y - box.top;
    }
  }
}
