import { colour, font } from "~/styles/tokens";
import type { Positions } from "../layout/arrangement";
import { measure, type Outline, tenth } from "./geometry";
import { flowLegend, Legend } from "./Legend";
import { labelBox, type Side } from "./labels";
import { LABEL, type Scene } from "./scene";
import { EdgeShape, GroupShape, NodeShape } from "./shapes";

const MARGIN = 20;
/** How far down its line a name's baseline lies, as a share of the font's size. */
const BASELINE = 0.8;
/** Room for the legend under a small network. */
const LEAST_WIDTH = 420;

/** The network for print: plain shapes and real text, with its legend below. */
export function NetworkFigure({ scene, positions, title }: { scene: Scene; positions: Positions; title: string }) {
  const { outlines, sides, extent } = measure(scene, positions);
  const outline = (id: string) => outlines.get(id) as Outline;
  const labels = scene.nodes
    .filter((node) => node.label)
    .map((node) => ({ ...node, ...labelBox(node, outline(node.id), sides.get(node.id) as Side) }));
  const inner = Math.max(LEAST_WIDTH, extent.width);
  // A large network is printed smaller, and its legend must stay readable.
  const legendScale = Math.max(1, inner / 900);
  const legendTop = extent.height + 2 * MARGIN;
  const width = Math.ceil(inner + 2 * MARGIN);
  const height = Math.ceil(legendTop + flowLegend(scene.legend, inner / legendScale).height * legendScale + MARGIN);
  const offset = `${tenth(MARGIN + (inner - extent.width) / 2 - extent.left)} ${tenth(MARGIN - extent.top)}`;
  return (
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} font-family={font.figure}>
      <title>{title}</title>
      <rect width={width} height={height} fill={colour.surface} />
      <g transform={`translate(${offset})`}>
        <g id="complexes">
          {scene.groups.map((group) => (
            <GroupShape key={group.id} outline={outline(group.id)} />
          ))}
        </g>
        <g id="edges">
          {scene.edges.map((edge) => (
            <EdgeShape key={edge.id} look={edge} source={outline(edge.source)} target={outline(edge.target)} />
          ))}
        </g>
        <g id="behind-labels" fill={colour.surface} opacity={0.7}>
          {labels
            .filter(({ group }) => !group)
            .map(({ id, left, top, width, height }) => (
              <rect key={id} x={tenth(left)} y={tenth(top)} width={tenth(width)} height={height} rx={3} />
            ))}
        </g>
        <g id="genes">
          {scene.nodes.map((node) => (
            <NodeShape key={node.id} look={node} at={outline(node.id)} />
          ))}
        </g>
        <g id="labels" font-size={LABEL.size} text-anchor="middle" fill={colour.ink}>
          {scene.groups.map(({ id, label }) => (
            <text
              key={id}
              x={tenth(outline(id).x)}
              y={tenth(outline(id).y - outline(id).halfHeight - LABEL.gap - 1)}
              font-size={LABEL.size - 2}
              fill={colour.warning}
            >
              {label}
            </text>
          ))}
          {labels.map(({ id, label, left, top, width, prominent }) => (
            <text
              key={id}
              x={tenth(left + width / 2)}
              y={tenth(top + BASELINE * LABEL.size)}
              font-weight={prominent ? "bold" : undefined}
            >
              {label}
            </text>
          ))}
        </g>
      </g>
      <g id="legend" transform={`translate(${MARGIN} ${tenth(legendTop)}) scale(${legendScale.toFixed(2)})`}>
        <Legend entries={scene.legend} width={inner / legendScale} />
      </g>
    </svg>
  );
}
