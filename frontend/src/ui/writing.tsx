/** Files that the server sends only once it has written all of them, so that the browser shows no download meanwhile. */

import { signal } from "@preact/signals";
import { messageOf } from "~/api/errors";
import { Button } from "./Button";
import { Clock } from "./Clock";
import { download } from "./download";
import "./surfaces.css";

/** By name. They outlast a visit to another page, so the lists do too. */
const pending = signal<ReadonlyMap<string, AbortController>>(new Map());
const failures = signal<ReadonlyMap<string, string>>(new Map());

const without = <T,>(files: ReadonlyMap<string, T>, name: string) =>
  new Map([...files].filter(([each]) => each !== name));

export const isBeingWritten = (name: string) => pending.value.has(name);

/** Saves the file once it has come. Several may be written side by side, and each can be cancelled. */
export async function saveWritten(name: string, write: (signal: AbortSignal) => Promise<Blob>): Promise<void> {
  if (isBeingWritten(name)) return;
  const controller = new AbortController();
  pending.value = new Map([...pending.value, [name, controller]]);
  failures.value = without(failures.value, name);
  try {
    download(name, await write(controller.signal));
  } catch (error) {
    if (!controller.signal.aborted) failures.value = new Map([...failures.value, [name, messageOf(error)]]);
  } finally {
    pending.value = without(pending.value, name);
  }
}

export function FilesBeingWritten() {
  function dismiss(name: string) {
    failures.value = without(failures.value, name);
  }
  return (
    <div class="writing stack tight">
      {[...pending.value].map(([name, controller]) => (
        <div key={name} class="card" role="status">
          <span class="spinner" />
          <span class="grow wraps">
            Writing {name}… <Clock />
          </span>
          <Button small onClick={() => controller.abort()}>
            Cancel
          </Button>
        </div>
      ))}
      {[...failures.value].map(([name, message]) => (
        <div key={name} class="card" role="alert">
          <span class="grow wraps">
            <strong>{name} was not saved.</strong> {message}
          </span>
          <Button small onClick={() => dismiss(name)}>
            Close
          </Button>
        </div>
      ))}
    </div>
  );
}
