export interface Point {
  x: number;
  y: number;
}

/** Something to place: a gene with its label, or a whole complex. */
export interface Body extends Point {
  radius: number;
  links: Body[];
  /** The linked bodies that a directed edge leads to. */
  targets: Body[];
  /** Whether x and y come from an earlier arrangement. */
  placed: boolean;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function bounds(bodies: readonly (Point & { radius: number })[]): Box {
  const left = Math.min(...bodies.map((body) => body.x - body.radius));
  const top = Math.min(...bodies.map((body) => body.y - body.radius));
  const width = Math.max(...bodies.map((body) => body.x + body.radius)) - left;
  const height = Math.max(...bodies.map((body) => body.y + body.radius)) - top;
  return { left, top, width, height };
}

export interface Tree {
  /** Breadth first, so that a parent comes before its children. */
  order: Body[];
  children: Map<Body, Body[]>;
  depth: Map<Body, number>;
}

export function spanningTree(roots: readonly Body[]): Tree {
  const order = [...roots];
  const depth = new Map(roots.map((root) => [root, 0]));
  const children = new Map<Body, Body[]>();
  for (const body of order) {
    const found = body.links.filter((link) => !depth.has(link));
    for (const child of found) depth.set(child, (depth.get(body) as number) + 1);
    children.set(body, found);
    order.push(...found);
  }
  return { order, children, depth };
}

/** The connected parts, largest first. */
export function components(bodies: readonly Body[]): Body[][] {
  const seen = new Set<Body>();
  const parts: Body[][] = [];
  for (const body of bodies) {
    if (seen.has(body)) continue;
    const { order } = spanningTree([body]);
    for (const member of order) seen.add(member);
    parts.push(order);
  }
  return parts.sort((a, b) => b.length - a.length);
}

export const hub = (bodies: readonly Body[]) =>
  bodies.reduce((best, body) => (body.links.length > best.links.length ? body : best));

/** The bodies at each depth of a tree. Children of one parent stay together. */
export function levels({ order, depth }: Tree): Body[][] {
  const rows: Body[][] = [];
  for (const body of order) {
    const level = depth.get(body) as number;
    if (!rows[level]) rows[level] = [];
    rows[level].push(body);
  }
  return rows;
}

export const span = (bodies: readonly Body[]) => bodies.reduce((sum, body) => sum + 2 * body.radius, 0);
