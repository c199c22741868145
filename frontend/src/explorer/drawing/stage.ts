import cytoscape, { type Core, type ElementDefinition, type EventObject, type NodeSingular } from "cytoscape";
import type { Positions } from "../layout/arrangement";
import type { Box, Point } from "../layout/graph";
import { type Measured, measure } from "./geometry";
import type { Scene } from "./scene";
import { stylesheet } from "./stylesheet";

export interface StageEvents {
  select: (id: string | undefined) => void;
  open: (id: string) => void;
  move: (positions: Positions) => void;
}

/** Up to this many elements, changes glide and a chosen gene fades the rest. Beyond it, both would cost frames. */
const MOST_ANIMATED = 700;
/** With more elements than this, arrowheads and borders are drawn only where the zoom makes them large enough to see. */
const MOST_DETAILED = 2000;
/** A crowded scene shows those details from this zoom on, once the zoom has rested. */
const DETAIL = { zoom: 0.4, restMilliseconds: 150 };
/** A large scene is added in parts of this size, so that the page answers between them. */
const ELEMENTS_A_TURN = 250;
const GLIDE = { duration: 260, easing: "ease-out-cubic" } as const;
/** Fitting a few genes to the frame must not blow them up. */
const FIT = { padding: 32, largestZoom: 1.25 };

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

const differs = (wanted: Point | undefined, node: NodeSingular) =>
  wanted !== undefined && (wanted.x !== node.position("x") || wanted.y !== node.position("y"));

/** The Cytoscape.js canvas, kept in step with a scene. */
export class Stage {
  private readonly cy: Core;
  private readonly observer = new ResizeObserver(() => this.resized());
  private extent: Box | undefined;
  private current: string | undefined;
  /** Whether the user has zoomed, panned or dragged since the last fit. */
  private steered = false;
  private crowded = false;
  private refining: number | undefined;

  constructor(container: HTMLElement, events: StageEvents, wheelZooms: boolean) {
    const cy = cytoscape({ container, style: stylesheet, minZoom: 0.03, maxZoom: 4, layout: { name: "preset" } });
    cy.userZoomingEnabled(wheelZooms);
    this.cy = cy;
    this.observer.observe(container);
    cy.on("tap", ({ target }: EventObject) => events.select(target === cy ? undefined : target.id()));
    cy.on("dbltap", "node", ({ target }: EventObject) => events.open(target.id()));
    cy.on("dragfreeon", () =>
      events.move(new Map(cy.nodes(":childless").map((node) => [node.id(), { ...node.position() }]))),
    );
    cy.on("dragpan scrollzoom pinchzoom drag", () => {
      this.steered = true;
    });
    cy.on("viewport", () => {
      clearTimeout(this.refining);
      if (this.crowded) this.refining = window.setTimeout(() => this.refine(), DETAIL.restMilliseconds);
    });
    cy.on("mouseover mouseout", "*", ({ target, type }: EventObject) => {
      target.toggleClass("hovered", type === "mouseover");
      container.classList.toggle("pointing", type === "mouseover");
    });
  }

  destroy(): void {
    clearTimeout(this.refining);
    this.observer.disconnect();
    this.cy.destroy();
  }

  /** Changes what differs. A large scene goes in a share at a time, so that the page stays responsive. */
  async show(scene: Scene, positions: Positions, refit: boolean, signal: AbortSignal): Promise<void> {
    const { cy } = this;
    const measured = measure(scene, positions);
    const wanted = definitions(scene, positions, measured);
    const isAnimated = Math.max(wanted.length, cy.elements().length) <= MOST_ANIMATED;
    // Gliding helps the eye follow genes that stay. In a picture that is mostly new, it is only a wait.
    const staying = scene.nodes.filter(({ id }) => cy.hasElementWithId(id)).length;
    const glide =
      isAnimated && 2 * staying > scene.nodes.length && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const byId = new Map(wanted.map(({ data }) => [data.id, data]));
    const stale = cy.elements().filter((element) => {
      // Added anew, edges come a share at a time. Moving a few hubs would have them all measured in one frame.
      if (!isAnimated && element.group() === "nodes" && differs(positions.get(element.id()), element as NodeSingular))
        return true;
      const data = byId.get(element.id());
      return !data || ["parent", "source", "target"].some((end) => data[end] !== element.data(end));
    });
    this.extent = scene.nodes.length > 0 ? measured.extent : undefined;
    this.crowded = wanted.length > MOST_DETAILED;
    cy.nodes().stop(true);
    if (refit) this.fit(glide);
    cy.remove(stale);

    const share = isAnimated ? MOST_ANIMATED : ELEMENTS_A_TURN;
    for (let start = 0; start < wanted.length; start += share) {
      if (start > 0) await nextTurn();
      if (signal.aborted) return;
      cy.batch(() => this.put(wanted.slice(start, start + share), glide));
    }
    this.refine();
    this.highlight(this.current);
  }

  private refine(): void {
    const { cy, crowded } = this;
    const { x1, x2, y1, y2 } = cy.extent();
    const inSight = ({ x, y }: Point) => cy.zoom() >= DETAIL.zoom && x >= x1 && x <= x2 && y >= y1 && y <= y2;
    // Cytoscape.js restyles every element that is given a class, even one that has it already.
    cy.elements()
      .filter((element) => {
        const distant = crowded && !inSight((element.isEdge() ? element.target() : element).position());
        return distant !== element.hasClass("distant");
      })
      .toggleClass("distant");
  }

  private put(wanted: ElementDefinition[], glide: boolean): void {
    const added = wanted.filter(({ data, position }) => {
      const element = this.cy.getElementById(data.id as string);
      if (element.empty()) return true;
      if (Object.keys(data).some((key) => data[key] !== element.data(key))) element.data(data);
      if (position && differs(position, element)) {
        if (glide) element.animate({ position }, GLIDE);
        else element.position(position);
      }
      return false;
    });
    this.cy.add(added.map((element) => ({ ...element, classes: this.crowded ? "distant" : "" })));
  }

  /** For the next scene. */
  highlightLater(id: string | undefined): void {
    this.current = id;
  }

  highlight(id: string | undefined): void {
    const { cy } = this;
    this.current = id;
    const element = cy.getElementById(id ?? "");
    cy.batch(() => {
      cy.elements(".current, .faded").removeClass("current faded");
      if (element.empty()) return;
      element.addClass("current");
      if (element.group() === "edges" || cy.elements().length > MOST_ANIMATED) return;
      const own = element.union(element.children()).union(element.parent());
      const near = own.closedNeighborhood();
      cy.elements().difference(near.union(near.nodes().children())).addClass("faded");
    });
  }

  /** Pans to an element that is out of sight. */
  reveal(id: string): void {
    const element = this.cy.getElementById(id);
    if (element.empty()) return;
    const { x1, x2, y1, y2 } = element.renderedBoundingBox();
    if (x2 < 0 || y2 < 0 || x1 > this.cy.width() || y1 > this.cy.height()) this.cy.center(element);
  }

  fit(glide = false): void {
    this.steered = false;
    if (!this.extent) return;
    const { cy } = this;
    const { left, top, width, height } = this.extent;
    const room = Math.min((cy.width() - 2 * FIT.padding) / width, (cy.height() - 2 * FIT.padding) / height);
    const zoom = Math.max(cy.minZoom(), Math.min(FIT.largestZoom, room));
    const pan: Point = {
      x: cy.width() / 2 - zoom * (left + width / 2),
      y: cy.height() / 2 - zoom * (top + height / 2),
    };
    cy.stop(true);
    if (glide) cy.animate({ zoom, pan }, GLIDE);
    else cy.viewport({ zoom, pan });
  }

  zoom(factor: number): void {
    const { cy } = this;
    this.steered = true;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  private resized(): void {
    this.cy.resize();
    if (!this.steered) this.fit();
  }
}

function definitions({ groups, nodes, edges }: Scene, positions: Positions, { sides }: Measured): ElementDefinition[] {
  return [
    ...groups.map((group) => ({ data: { ...group } })),
    // Cytoscape.js keeps and changes the objects that it is given, so it gets copies.
    ...nodes.map(({ group, ...node }) => ({
      data: { ...node, parent: group, side: sides.get(node.id) },
      position: { ...(positions.get(node.id) as Point) },
    })),
    ...edges.map((edge) => ({ data: { ...edge }, selectable: false })),
  ];
}
