import { Verdict } from "~/explorer/cards/Verdict";
import { Notices } from "~/ui/Notice";
import { useResults } from "./results";

/** The verdict, and the warnings that go with it. */
export function Head() {
  const { record, contrasts } = useResults();
  // Where nothing has an error rate, the verdict already says why.
  const said = contrasts.some(({ tested }) => tested) ? "" : "no_error_rate";
  return (
    <div class="activity-head">
      <Verdict />
      <Notices notices={record.notices.filter(({ level, code }) => level === "warning" && code !== said)} />
    </div>
  );
}
