import { colour } from "~/styles/tokens";
import type { Point } from "../layout/graph";
import { edgePaths, type Outline, tenth } from "./geometry";
import { DASHES, EDGE_OPACITY, type EdgeLook, HALO, type NodeLook } from "./scene";

export function NodeShape({ look: { shape, size, fill }, at }: { look: NodeLook; at: Point }) {
  const paint = { fill, stroke: colour.ink, "stroke-opacity": 0.4, "stroke-width": 0.8 };
  const half = size / 2;
  if (shape === "ellipse") return <circle cx={tenth(at.x)} cy={tenth(at.y)} r={tenth(half)} {...paint} />;
  return (
    <rect
      x={tenth(at.x - half)}
      y={tenth(at.y - half)}
      width={size}
      height={size}
      rx={shape === "rectangle" ? 0 : tenth(size / 4)}
      {...paint}
    />
  );
}

export function GroupShape({ outline: { x, y, halfWidth, halfHeight } }: { outline: Outline }) {
  const box = {
    x: tenth(x - halfWidth),
    y: tenth(y - halfHeight),
    width: tenth(2 * halfWidth),
    height: tenth(2 * halfHeight),
  };
  return <rect {...box} rx={Math.min(8, halfHeight / 2)} fill={colour.warningSoft} stroke={colour.highlight} />;
}

export function EdgeShape({
  look,
  source,
  target,
}: {
  look: EdgeLook & { curved?: boolean };
  source: Outline;
  target: Outline;
}) {
  const { line, head } = edgePaths({ curved: false, ...look }, source, target);
  return (
    <g>
      {look.halo && (
        <path
          d={line}
          fill="none"
          stroke={look.halo}
          stroke-width={look.width + 2 * HALO.width}
          opacity={HALO.opacity}
        />
      )}
      <path
        d={line}
        fill="none"
        stroke={look.stroke}
        stroke-width={look.width}
        stroke-dasharray={look.dash ? DASHES[look.dash].join(" ") : undefined}
        opacity={EDGE_OPACITY}
      />
      {head && <path d={head} fill={look.stroke} />}
    </g>
  );
}
