import { Verdict } from "~/explorer/cards/Verdict";
import { Notices } from "~/ui/Notice";
import { useResults } from "./results";

/** The verdict, and the warnings that go with it. */
export function Head() {
  return (
    <div class="activity-head">
      <Verdict />
      <Notices notices={useResults().record.notices.filter(({ level }) => level === "warning")} />
    </div>
  );
}
