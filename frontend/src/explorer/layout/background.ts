import type { Positions, Request } from "./arrange";

let idle: Worker | undefined;

const start = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Starts a worker ahead of need, so that it loads while the network does. */
export function warmUp(): void {
  idle ??= start();
}

/** Arranges off the main thread. Aborting ends the worker, since a layout cannot be interrupted otherwise. */
export function arrangeInBackground(request: Request, signal: AbortSignal): Promise<Positions> {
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
