import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { type Body, bounds, spanningTree } from "./graph";
import { rings } from "./regular";

const REPULSION = -170;
const LINK_GAP = 16;
const GRAVITY = 0.035;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function simulate(bodies: Body[], gravity: number): void {
  const order = new Map(bodies.map((body, index) => [body, index]));
  const links = bodies.flatMap((source, index) =>
    source.links.filter((target) => (order.get(target) as number) > index).map((target) => ({ source, target })),
  );
  const ticks = bodies.length > 500 ? 120 : 260;
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force(
      "links",
      forceLink(links).distance(({ source, target }) => {
        const crowding = Math.sqrt(source.links.length * target.links.length);
        return source.radius + target.radius + LINK_GAP + 3 * crowding;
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
      child.x = parent.x + 40 * Math.cos(index * GOLDEN_ANGLE);
      child.y = parent.y + 40 * Math.sin(index * GOLDEN_ANGLE);
    }
  }
}

/** Springs and repulsion. It starts from the earlier picture if there is one, so that the reader keeps their bearings. */
export function force(bodies: Body[]): void {
  if (bodies.filter((body) => body.placed).length > bodies.length / 2) {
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
}

/** Finds room for new bodies among placed ones, which do not move. */
export function fitIn(bodies: Body[]): void {
  joinPlaced(bodies);
  for (const body of bodies) if (body.placed) Object.assign(body, { fx: body.x, fy: body.y });
  simulate(bodies, 0);
}
