import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { type Body, bounds, span, spanningTree } from "./graph";
import { rings } from "./regular";

/** Distances are in pixels, and the strengths are d3-force's. */
const REPULSION = -170;
const LINK_GAP = 16;
/** Beyond this radius a hub's leaves form several rings, since one would take over the picture. */
const WIDEST_FAN = 170;
/** A weak pull to the centre, which keeps long chains from straying. */
const GRAVITY = 0.035;
/** Steps of this angle spread any number of neighbours evenly around a gene. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const FIRST_DISTANCE = 40;
/** A large network takes fewer steps, since each costs more. */
const TICKS = { usual: 260, large: 120, largeFrom: 500 };
/** The simulation's temperature falls from 1 to this over its steps. */
const LAST_ALPHA = 0.005;

/** How far out a hub's leaves must be to fit in one ring, so that no edge passes under another leaf. */
function fan(hub: Body, leaf: Body): number {
  if (leaf.links.length > 1) return 0;
  return Math.min(WIDEST_FAN, span(hub.links) / (2 * Math.PI));
}

/** Turns a part so that its long side is level, as a screen's is. */
function turnLevel(bodies: Body[]): void {
  const mean = (value: (body: Body) => number) => bodies.reduce((sum, body) => sum + value(body), 0) / bodies.length;
  const [x, y] = [mean((body) => body.x), mean((body) => body.y)];
  // The direction of the first principal component.
  const angle =
    Math.atan2(
      2 * mean((body) => (body.x - x) * (body.y - y)),
      mean((body) => (body.x - x) ** 2 - (body.y - y) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const body of bodies) Object.assign(body, { x: body.x * cos + body.y * sin, y: body.y * cos - body.x * sin });
}

function simulate(bodies: Body[], gravity: number): void {
  const order = new Map(bodies.map((body, index) => [body, index]));
  const links = bodies.flatMap((source, index) =>
    source.links.filter((target) => (order.get(target) as number) > index).map((target) => ({ source, target })),
  );
  const ticks = bodies.length > TICKS.largeFrom ? TICKS.large : TICKS.usual;
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - LAST_ALPHA ** (1 / ticks))
    .force(
      "links",
      forceLink(links).distance(({ source, target }) => {
        const crowding = Math.sqrt(source.links.length * target.links.length);
        return Math.max(
          source.radius + target.radius + LINK_GAP + 3 * crowding,
          fan(source, target),
          fan(target, source),
        );
      }),
    )
    .force("repulsion", forceManyBody().strength(REPULSION).theta(1.1))
    .force("x", forceX().strength(gravity))
    .force("y", forceY().strength(gravity));
  // Collisions come late, since they would keep tangled branches from passing through each other.
  simulation.tick(ticks / 2);
  simulation.force("collisions", forceCollide<Body>((body) => body.radius).iterations(2));
  simulation.tick(ticks / 2);
}

/** Starts each new body beside a neighbour that has a place already. */
function joinPlaced(bodies: Body[]): void {
  const { order, children } = spanningTree(bodies.filter((body) => body.placed));
  for (const parent of order) {
    for (const [index, child] of (children.get(parent) ?? []).entries()) {
      child.x = parent.x + FIRST_DISTANCE * Math.cos(index * GOLDEN_ANGLE);
      child.y = parent.y + FIRST_DISTANCE * Math.sin(index * GOLDEN_ANGLE);
    }
  }
}

/** Springs and repulsion. It starts from the earlier picture if there is one, so that the reader keeps their bearings. */
export function force(bodies: Body[]): void {
  const continued = bodies.filter((body) => body.placed).length > bodies.length / 2;
  if (continued) {
    joinPlaced(bodies);
    const { left, top, width, height } = bounds(bodies);
    for (const body of bodies) {
      body.x -= left + width / 2;
      body.y -= top + height / 2;
    }
  } else {
    rings(bodies);
  }
  if (bodies.length > 1) simulate(bodies, GRAVITY);
  if (!continued) turnLevel(bodies);
}

/** Finds room for new bodies among placed ones, which do not move. */
export function fitIn(bodies: Body[]): void {
  joinPlaced(bodies);
  for (const body of bodies) if (body.placed) Object.assign(body, { fx: body.x, fy: body.y });
  simulate(bodies, 0);
}
