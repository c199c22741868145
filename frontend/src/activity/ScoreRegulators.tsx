import { ChartBarDecreasing } from "lucide-preact";
import { useLocation } from "preact-iso";
import { answer, api } from "~/api/client";
import { messageOf } from "~/api/errors";
import { useAction } from "~/api/hooks";
import { useExplorer } from "~/explorer/state/explorer";
import { runAddress } from "~/runs/runs";
import { Button } from "~/ui/Button";
import { toast } from "~/ui/toast";

/** Starts an activity run on the same study, with this network's selected edges as the prior. */
export function ScoreRegulators() {
  const { route } = useLocation();
  const { id, run, record } = useExplorer().summary;
  const start = useAction(() =>
    answer(api.POST("/api/v1/networks/{network_id}/activity", { params: { path: { network_id: id } } })).then(
      (started) => route(runAddress(started)),
      (error) => toast(messageOf(error)),
    ),
  );
  if (!run || record.method === "activity" || !(record.selected > 0 || "between_groups" in record.columns)) return null;
  return (
    <Button
      small
      icon={ChartBarDecreasing}
      busy={start.busy}
      onClick={start.run}
      title="Score each regulator's activity in this study, through the targets that this network gives it. They were learned from the same samples, so regulators are ranked with no error rate"
    >
      Score regulators
    </Button>
  );
}
