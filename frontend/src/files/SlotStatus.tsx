import { useResource } from "~/api/hooks";
import { getDataset } from "~/api/uploads";
import { percent } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Clock } from "~/ui/Clock";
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
  if (busy) return <Underway slot={slot} />;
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

/** A file that the server has yet to fetch or make has no checksum, and may take minutes. */
function Underway({ slot }: { slot: Slot }) {
  const { dataset } = slot.state;
  const id = dataset && !dataset.sha256 ? dataset.id : undefined;
  const { data } = useResource(
    async (signal) => (id ? getDataset(id, 0, signal) : undefined),
    id,
    (file) => file?.state === "reading",
  );
  return (
    <span class="slot-status">
      {data?.progress ? (
        <>
          <Progress label={`Preparing ${slot.name}`} value={data.progress} /> Preparing, {percent(data.progress)}
        </>
      ) : (
        <>
          <span class="spinner" /> Reading… <Clock />
        </>
      )}
    </span>
  );
}
