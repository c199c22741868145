import type { LayoutName, Positions } from "./arrangement";
import { fitIn, force } from "./force";
import { type Body, bounds, components, type Point } from "./graph";
import { pack } from "./pack";
import { circle, layers, rings } from "./regular";

export interface Request {
  layout: LayoutName;
  /** Nodes that share a `group` are kept together, as the members of a complex are. */
  nodes: { id: string; radius: number; group?: string }[];
  /** An end is a node or a group. */
  links: { source: string; target: string; directed: boolean }[];
  known: Positions;
  /** Whether known positions stay exactly as they are. */
  pinned: boolean;
  aspect: number;
}

const PLACERS: Record<LayoutName, (part: Body[]) => void> = { force, layers, rings, circle };
const GROUP_MARGIN = 18;

/** A place for every node. The same request gives the same places. */
export function arrange(request: Request): Positions {
  const { bodies, members } = build(request);
  const parts = components(bodies);
  const anchored = request.pinned ? parts.filter((part) => part.some((body) => body.placed)) : [];
  const free = parts.filter((part) => !anchored.includes(part));
  let origin: Point | undefined;
  if (anchored.length > 0) {
    fitIn(anchored.flat());
    const { left, top, height } = bounds(anchored.flat());
    origin = { x: left, y: top + height + GROUP_MARGIN };
  }
  for (const part of free) PLACERS[request.layout](part);
  if (free.length > 0) pack(free, request.aspect, origin);

  return new Map(
    members.map(({ id, body, offset }) => {
      const kept = request.pinned ? request.known.get(id) : undefined;
      return [id, kept ?? { x: Math.round(body.x + offset.x), y: Math.round(body.y + offset.y) }];
    }),
  );
}

/** A group becomes one large body, so that no other node can land inside its frame. */
function build({ nodes, links, known }: Request) {
  const groups = new Map<string, Request["nodes"]>();
  for (const node of nodes) groups.set(node.group ?? node.id, [...(groups.get(node.group ?? node.id) ?? []), node]);

  const bodyOf = new Map<string, Body>();
  const members: { id: string; body: Body; offset: Point }[] = [];
  for (const [name, group] of groups) {
    const cell = 2 * Math.max(...group.map((node) => node.radius));
    const columns = Math.ceil(Math.sqrt(group.length));
    const rows = Math.ceil(group.length / columns);
    const radius = group[0]?.group ? (cell * Math.hypot(columns, rows)) / 2 + GROUP_MARGIN : cell / 2;
    const body: Body = { x: 0, y: 0, radius, links: [], targets: [], placed: false };
    bodyOf.set(name, body);
    for (const [index, { id }] of group.entries()) {
      const offset = {
        x: cell * ((index % columns) - (columns - 1) / 2),
        y: cell * (Math.floor(index / columns) - (rows - 1) / 2),
      };
      const place = known.get(id);
      if (place) Object.assign(body, { x: place.x - offset.x, y: place.y - offset.y, placed: true });
      bodyOf.set(id, body);
      members.push({ id, body, offset });
    }
  }

  connect(links, bodyOf);
  return { bodies: [...new Set(bodyOf.values())], members };
}

/** Two bodies are linked once, however many edges join their members. */
function connect(links: Request["links"], bodyOf: ReadonlyMap<string, Body>): void {
  for (const link of links) {
    const [source, target] = [bodyOf.get(link.source), bodyOf.get(link.target)];
    if (!source || !target || source === target) continue;
    if (link.directed) source.targets.push(target);
    if (target.links.includes(source)) continue;
    source.links.push(target);
    target.links.push(source);
  }
}
