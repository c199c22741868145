import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWidth } from "~/charts/useWidth";
import { plural } from "~/text/format";
import { Button } from "~/ui/Button";
import { ErrorNotice } from "~/ui/Notice";
import type { Arrangement, LayoutName, Positions } from "../layout/arrangement";
import { isPlaced, positionsFor } from "../layout/background";
import type { Point } from "../layout/graph";
import { nextNode } from "./geometry";
import { flowLegend, Legend } from "./Legend";
import type { Scene } from "./scene";
import { Stage } from "./stage";
import "./drawing.css";

interface Props {
  scene: Scene;
  layout: LayoutName;
  arrangement: Arrangement;
  onArrange: (arrangement: Arrangement, byUser: boolean) => void;
  /** While a newer scene is on its way, the canvas keeps what it has. */
  waiting?: boolean;
  selected?: string;
  onSelect?: (id: string | undefined) => void;
  onOpen?: (id: string) => void;
  onRemove?: (id: string) => void;
  /** In a page that scrolls, the wheel is left to the page. */
  inPage?: boolean;
  /** Laid over the canvas. */
  children?: ComponentChildren;
}

const ZOOM_STEP = 1.3;
/** Pixels that Shift and an arrow key move a gene. */
const NUDGE = 12;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** An interactive network over its legend. Genes without a position are laid out in a worker. */
export function Drawing(props: Props) {
  const { scene, layout, arrangement, waiting, selected, children } = props;
  const container = useRef<HTMLDivElement>(null);
  const stage = useRef<Stage | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const moved = useRef<Positions | undefined>(undefined);
  const framed = useRef<Positions | undefined>(undefined);
  const [status, setStatus] = useState<{ busy?: boolean; error?: unknown }>({ busy: true });

  function move(positions: Positions) {
    moved.current = positions;
    latest.current.onArrange({ positions, pinned: true }, true);
  }

  useLayoutEffect(() => {
    stage.current = new Stage(
      container.current as HTMLElement,
      {
        select: (id) => latest.current.onSelect?.(id),
        open: (id) => latest.current.onOpen?.(id),
        move,
      },
      !props.inPage,
    );
    return () => stage.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    if (waiting) return;
    const controller = new AbortController();
    const { signal } = controller;
    const { positions, pinned } = arrangement;
    async function draw() {
      if (isPlaced(scene, positions)) {
        const refit = positions !== framed.current && positions !== moved.current;
        framed.current = positions;
        await stage.current?.show(scene, positions, refit, signal);
        if (!signal.aborted) setStatus({});
        return;
      }
      const { clientWidth, clientHeight } = container.current as HTMLElement;
      const placed = await positionsFor(scene, layout, arrangement, clientWidth / clientHeight || 1, signal);
      props.onArrange({ positions: placed, pinned }, false);
    }
    setStatus({ busy: true });
    draw().catch((error) => signal.aborted || setStatus({ error }));
    return () => controller.abort();
  }, [scene, layout, arrangement, waiting]);

  useEffect(() => {
    // Fading a picture that is about to be replaced would cost a whole frame, and hold up the next.
    if (waiting) return stage.current?.highlightLater(selected);
    stage.current?.highlight(selected);
    if (selected) stage.current?.reveal(selected);
  }, [selected]);

  function onArrow(direction: Point, nudge: boolean) {
    const drawn = new Map(scene.nodes.map(({ id }) => [id, arrangement.positions.get(id) ?? { x: 0, y: 0 }]));
    const from = drawn.get(selected ?? "");
    if (!selected || !from) props.onSelect?.(scene.nodes[0]?.id);
    else if (nudge) move(drawn.set(selected, { x: from.x + NUDGE * direction.x, y: from.y + NUDGE * direction.y }));
    else props.onSelect?.(nextNode(drawn, selected, direction) ?? selected);
  }

  const zoomIn = () => stage.current?.zoom(ZOOM_STEP);
  const zoomOut = () => stage.current?.zoom(1 / ZOOM_STEP);
  const fit = () => stage.current?.fit();
  const remove = () => selected && props.onRemove?.(selected);
  const shortcuts: Record<string, () => unknown> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fit,
    Enter: () => selected && props.onOpen?.(selected),
    Delete: remove,
    Backspace: remove,
    Escape: () => props.onSelect?.(undefined),
  };

  function onKeyDown(event: KeyboardEvent) {
    const [arrow, shortcut] = [ARROWS[event.key], shortcuts[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || shortcut)) return;
    event.preventDefault();
    if (arrow) onArrow(arrow, event.shiftKey);
    else shortcut?.();
  }

  const busy = Boolean(waiting || status.busy);
  return (
    <div class="drawing">
      <div class="drawing-area">
        <div
          ref={container}
          class="drawing-canvas"
          role="application"
          tabIndex={0}
          aria-label={`Network of ${plural(scene.nodes.length, "gene")} and ${plural(scene.edges.length, "edge")}. Arrow keys go from gene to gene.`}
          aria-busy={busy}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => event.currentTarget.focus({ preventScroll: true })}
        />
        {children}
        <p class="visually-hidden" aria-live="polite">
          {scene.nodes.find(({ id }) => id === selected)?.label}
        </p>
        <div class="drawing-status">
          {busy && (
            <span class="drawing-busy">
              <span class="spinner" /> Drawing…
            </span>
          )}
          <ErrorNotice error={status.error} />
        </div>
        <div class="drawing-zoom">
          <Button small icon={Plus} title="Zoom in (+)" onClick={zoomIn} />
          <Button small icon={Minus} title="Zoom out (−)" onClick={zoomOut} />
          <Button small icon={Maximize} title="Fit to the window (0)" onClick={fit} />
        </div>
      </div>
      <LegendStrip scene={scene} />
    </div>
  );
}

function LegendStrip({ scene: { legend } }: { scene: Scene }) {
  const [holder, width] = useWidth<HTMLDivElement>();
  return (
    <div class="drawing-legend">
      <div ref={holder} style={{ height: `${flowLegend(legend, width).height}px` }}>
        <svg role="img" aria-label={`Legend: ${legend.map((entry) => entry.label).join("; ")}`}>
          <Legend entries={legend} width={width} />
        </svg>
      </div>
    </div>
  );
}
