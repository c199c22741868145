import { footprint, type Scene } from "../drawing/scene";
import type { Request } from "./arrange";
import type { Arrangement, LayoutName, Positions } from "./arrangement";

let idle: Worker | undefined;

const start = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Starts a worker ahead of need, so that it loads while the network does. */
export function warmUp(): void {
  if (idle) return;
  idle = start();
  // One that failed to load would never answer. The next is started when it is needed, and its failure is shown.
  idle.onerror = () => {
    idle = undefined;
  };
}

export const isPlaced = (scene: Scene, positions: Positions) => scene.nodes.every((node) => positions.has(node.id));

/** A place for every gene of a scene, in a frame of this width to height ratio. */
export function positionsFor(
  scene: Scene,
  layout: LayoutName,
  { positions, pinned }: Arrangement,
  aspect: number,
  signal: AbortSignal,
): Promise<Positions> {
  const nodes = scene.nodes.map((node) => ({ id: node.id, group: node.group, radius: footprint(node) }));
  const links = scene.edges.map(({ source, target, head }) => ({ source, target, directed: head !== "none" }));
  return arrangeInBackground({ layout, nodes, links, known: positions, pinned, aspect }, signal);
}

/** Arranges off the main thread. Aborting ends the worker, since a layout cannot be interrupted otherwise. */
function arrangeInBackground(request: Request, signal: AbortSignal): Promise<Positions> {
  const worker = idle ?? start();
  idle = undefined;
  return new Promise((resolve, reject) => {
    function stop(reason: unknown) {
      worker.terminate();
      reject(reason);
    }
    const abort = () => stop(signal.reason);
    signal.addEventListener("abort", abort);
    worker.onerror = () => stop(new Error("The layout could not be computed. Reload the page and try again."));
    worker.onmessage = ({ data }: MessageEvent<Positions>) => {
      signal.removeEventListener("abort", abort);
      idle?.terminate();
      idle = worker;
      resolve(data);
    };
    worker.postMessage(request);
  });
}
