import type { ComponentChild } from "preact";
import { colour } from "~/styles/tokens";
import { textWidth } from "./Figure";
import type { Bin, Scale } from "./scale";

type Values = readonly (number | null)[];

/** Something to draw in a Plot, with the values that the axes must reach. */
export interface Mark {
  xs: Values;
  ys: Values;
  draw: (x: Scale, y: Scale) => ComponentChild;
}

interface Point {
  x: number;
  y: number;
  index: number;
}

const pairs = (xs: Values, ys: Values): Point[] =>
  xs.flatMap((x, index) => {
    const y = ys[index];
    return x === null || y == null ? [] : [{ x, y, index }];
  });

const trace = (points: Point[], x: Scale, y: Scale) => points.map((point) => `${x(point.x)} ${y(point.y)}`).join("L");

/** With more points than this, one path a colour replaces one element a point, and points lose their tooltips. */
const MOST_ELEMENTS = 1000;

interface PointStyle {
  fill?: string | ((index: number) => string);
  name?: (index: number) => string;
  /** Points to ring, such as outliers. */
  ringed?: (index: number) => boolean;
  /** By default, smaller for more points. */
  radius?: number;
}

export function points(
  xs: Values,
  ys: Values,
  { fill = colour.accent, name, ringed, radius: given }: PointStyle = {},
): Mark {
  const present = pairs(xs, ys);
  const fillOf = typeof fill === "string" ? () => fill : fill;
  const radius = given ?? (present.length > MOST_ELEMENTS ? 1.4 : present.length > 150 ? 2.2 : 3.2);
  const opacity = present.length > 150 ? 0.55 : 0.85;
  function paths(x: Scale, y: Scale) {
    const byFill = new Map<string, string>();
    for (const point of present) {
      const key = fillOf(point.index);
      byFill.set(key, `${byFill.get(key) ?? ""}M${x(point.x)} ${y(point.y)}h0`);
    }
    return [...byFill].map(([stroke, d]) => (
      <path key={stroke} d={d} stroke={stroke} stroke-width={2 * radius} stroke-linecap="round" opacity={opacity} />
    ));
  }
  const circles = (x: Scale, y: Scale) =>
    present.map(({ index, ...point }) => (
      <circle key={index} cx={x(point.x)} cy={y(point.y)} r={radius} fill={fillOf(index)} fill-opacity={opacity}>
        {name && <title>{name(index)}</title>}
      </circle>
    ));
  const rings = (x: Scale, y: Scale) =>
    present
      .filter((point) => ringed?.(point.index))
      .map((point) => (
        <circle key={point.index} cx={x(point.x)} cy={y(point.y)} r={radius + 3} fill="none" stroke={colour.danger} />
      ));
  return {
    xs,
    ys,
    draw: (x, y) => (
      <g>
        <g>{present.length > MOST_ELEMENTS ? paths(x, y) : circles(x, y)}</g>
        {rings(x, y)}
      </g>
    ),
  };
}

export function line(
  xs: Values,
  ys: Values,
  { stroke = colour.accent as string, dashed = false, width = 1.8 } = {},
): Mark {
  const present = pairs(xs, ys);
  return {
    xs,
    ys,
    draw: (x, y) =>
      present.length > 0 && (
        <path
          d={`M${trace(present, x, y)}`}
          fill="none"
          stroke={stroke}
          stroke-width={width}
          stroke-linejoin="round"
          stroke-dasharray={dashed ? "5 4" : undefined}
        />
      ),
  };
}

export function band(xs: Values, lows: Values, highs: Values, fill: string = colour.accent): Mark {
  const outline = [...pairs(xs, lows), ...pairs(xs, highs).reverse()];
  return {
    xs,
    ys: [...lows, ...highs],
    draw: (x, y) => outline.length > 0 && <path d={`M${trace(outline, x, y)}Z`} fill={fill} opacity={0.16} />,
  };
}

export function bars(bins: readonly Bin[], fill: string = colour.accent): Mark {
  return {
    xs: bins.flatMap((bin) => [bin.from, bin.to]),
    ys: [0, ...bins.map((bin) => bin.height)],
    draw: (x, y) => (
      <g fill={fill} opacity={0.8}>
        {bins.map(({ from, to, height }) => (
          <rect
            key={from}
            x={x(from)}
            width={Math.max(1, x(to) - x(from) - 1)}
            y={Math.min(y(0), y(height))}
            height={Math.abs(y(0) - y(height))}
          />
        ))}
      </g>
    ),
  };
}

const LABEL = { line: 11, gap: 5 };

/** Names beside their points, on the side with room. One that would cover an earlier name is left out. */
export function labels(xs: Values, ys: Values, names: readonly string[]): Mark {
  function draw(x: Scale, y: Scale) {
    const [first = 0, last = 0] = [x.ticks[0], x.ticks.at(-1)].map((tick) => x(tick ?? 0));
    const taken: { left: number; right: number; top: number }[] = [];
    return pairs(xs, ys).map((point) => {
      const [name, at] = [names[point.index] ?? "", x(point.x)];
      const width = 0.9 * textWidth(name);
      const sides = [at + LABEL.gap, at - LABEL.gap - width].filter(
        (left) => left >= Math.min(first, at) && left + width <= Math.max(last, at),
      );
      const boxes = sides.map((left) => ({ left, right: left + width, top: Math.max(LABEL.line, y(point.y) + 3) }));
      const box = boxes.find((a) =>
        taken.every((b) => a.left > b.right || b.left > a.right || Math.abs(a.top - b.top) > LABEL.line),
      );
      if (!box) return null;
      taken.push(box);
      const after = box.left > at;
      return (
        <text
          key={name}
          x={after ? box.left : box.right}
          y={box.top}
          text-anchor={after ? "start" : "end"}
          font-size={10}
          fill={colour.ink}
        >
          {name}
        </text>
      );
    });
  }
  return { xs: [], ys: [], draw };
}
