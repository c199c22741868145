/** The order of events: when each finding sets in and peaks, and a regulator's curve. */

import { useState } from "preact/hooks";
import { RunChart } from "~/explorer/RunChart";
import { Card } from "~/ui/Card";
import { Segmented, Select } from "~/ui/Field";
import { RegulatorChoice, useChoices } from "./choices";
import { FINDINGS_OR_ALL } from "./Ranking";
import { OpenRegulon } from "./RegulatorCard";
import { useResults } from "./results";

export function OverTimePart() {
  const [results, choices] = [useResults(), useChoices()];
  const courses = results.levels("time_course", "course");
  const [course, setCourse] = useState<string>();
  const [one_by_one, setOneByOne] = useState(false);
  // Until the reader chooses, the figure does: the control's course, and its strongest finding.
  const [shown, setShown] = useState<Record<string, string>>({});
  const chosen = choices.isChosen ? choices.regulator : undefined;
  const regulator = chosen ?? shown.regulator;
  return (
    <>
      <div class="row activity-choices">
        {courses.length > 1 && (
          <div class="inline-field">
            <Select
              label="Course"
              value={course ?? shown.course}
              onChange={setCourse}
              options={courses.map((value) => ({ value, label: value }))}
            />
          </div>
        )}
        <RegulatorChoice choices={{ ...choices, regulator }} />
      </div>
      <div class="activity-pair">
        <Card
          title="The order of events"
          actions={<Segmented bare label="Rows" value={one_by_one} options={FINDINGS_OR_ALL} onChange={setOneByOne} />}
        >
          <RunChart
            figure="events"
            choice={{ course, one_by_one }}
            current={regulator}
            onPick={(regulator) => choices.choose({ regulator })}
            empty="No regulator changes clearly in this course."
          />
        </Card>
        <Card
          title={regulator ?? "Over time"}
          actions={regulator && <OpenRegulon regulator={regulator} choices={choices} />}
        >
          <RunChart
            figure="regulator_curves"
            choice={{ course, regulator: chosen }}
            onDrawn={(drawing) => drawing && setShown(drawing.chosen)}
            empty="It was not scored in this course."
          />
        </Card>
      </div>
      {results.has("pathway_timing") && (
        <Card title="Pathways over time">
          <RunChart figure="pathway_curves" choice={{ course }} empty="No pathway changes clearly in this course." />
        </Card>
      )}
    </>
  );
}
