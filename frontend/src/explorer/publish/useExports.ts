import { signal } from "@preact/signals";
import { download } from "~/ui/download";

/** The files that the server is writing, by name. They outlast a visit to another section, so the list does too. */
const pending = signal<ReadonlyMap<string, AbortController>>(new Map());
const failure = signal<unknown>(undefined);

async function start(name: string, write: (signal: AbortSignal) => Promise<Blob>): Promise<void> {
  const controller = new AbortController();
  pending.value = new Map([...pending.value, [name, controller]]);
  failure.value = undefined;
  try {
    download(name, await write(controller.signal));
  } catch (error) {
    if (!controller.signal.aborted) failure.value = error;
  } finally {
    pending.value = new Map([...pending.value].filter(([, each]) => each !== controller));
  }
}

/** Exports that may run side by side, each of which can be cancelled. */
export const useExports = () => ({ pending: pending.value, error: failure.value, start });
