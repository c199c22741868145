import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Kind } from "~/api/uploads";
import { Button } from "~/ui/Button";
import { Notice } from "~/ui/Notice";
import { bundles } from "./bundles";
import { SlotStatus } from "./SlotStatus";
import { Slot } from "./slot";

/** Uploads on their way into a list. One that fails stays until it is dismissed. */
export function useUploads(fields: { kind?: Kind; project?: string }, onSettled: (slot: Slot) => void) {
  const [slots, setSlots] = useState<Slot[]>([]);
  function dismiss(slot: Slot) {
    slot.abandon();
    setSlots((all) => all.filter((other) => other !== slot));
  }
  function add(files: File[]) {
    const added = bundles(files).map((bundle) => Slot.upload(bundle, fields));
    setSlots((all) => [...all, ...added]);
    for (const slot of added) {
      slot.settled.then(() => {
        if (slot.ready) dismiss(slot);
        onSettled(slot);
      });
    }
  }
  return { slots, add, dismiss };
}

export function Uploads({ uploads: { slots, dismiss } }: { uploads: ReturnType<typeof useUploads> }) {
  return (
    <>
      {slots.map((slot) => (
        <div key={slot.key} class="row">
          <div class="grow wraps">
            {slot.error ? (
              <Notice level="error">{slot.error}</Notice>
            ) : (
              <>
                {slot.name} <SlotStatus slot={slot} />
              </>
            )}
          </div>
          <Button
            small
            kind="quiet"
            icon={X}
            title={`${slot.state.sent === undefined ? "Dismiss" : "Cancel"} ${slot.name}`}
            onClick={() => dismiss(slot)}
          />
        </div>
      ))}
    </>
  );
}
