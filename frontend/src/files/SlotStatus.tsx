import { percent } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Progress } from "~/ui/States";
import { contents } from "./kinds";
import type { Slot } from "./slot";

/** How far a file has got, or what it holds. */
export function SlotStatus({ slot }: { slot: Slot }) {
  const { sent, busy } = slot.state;
  if (sent !== undefined) {
    return (
      <span class="slot-status">
        <Progress label={`Uploading ${slot.name}`} value={sent} /> Uploading, {percent(sent)}
      </span>
    );
  }
  if (busy) {
    return (
      <span class="slot-status">
        <span class="spinner" /> Reading…
      </span>
    );
  }
  if (slot.canRetry) {
    return (
      <span class="slot-status">
        Not uploaded. <TextButton onClick={() => slot.retry()}>Try again</TextButton>
      </span>
    );
  }
  if (slot.isPrivate) return <span class="slot-status">Not shared with you</span>;
  if (slot.keptAs) return <span class="slot-status">As the original run read it</span>;
  return <span class="slot-status">{slot.ready ? contents(slot.ready) : "Could not be read"}</span>;
}
