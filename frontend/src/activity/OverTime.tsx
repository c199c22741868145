/** The order of events: when each regulator sets in and peaks, and its curve. */

import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { category } from "~/charts/colours";
import { Figure, shorten } from "~/charts/Figure";
import { band, line, points } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { extent, scale } from "~/charts/scale";
import { rowsOf } from "~/charts/table";
import { colour } from "~/styles/tokens";
import { count, number } from "~/text/format";
import { Card, Facts } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Empty, Loaded } from "~/ui/States";
import { directionColour } from "./Bars";
import { RegulatorChoice, useChoices } from "./choices";
import { inUnit, readableUnit, type Unit } from "./findings";
import { OpenRegulon } from "./RegulatorCard";
import { type Timing, useResults } from "./results";

const MOST_ROWS = 30;
const MOST_CURVES = 6;
const [ROW, NAMES, AXIS] = [19, 96, 38];

export function OverTimePart() {
  const [results, choices] = [useResults(), useChoices()];
  const courses = results.table("time_course")?.columns.find(({ name }) => name === "course")?.levels ?? [];
  const [course, setCourse] = useState(courses[0] ?? "");
  const along = results.contrasts.some(({ kind }) => kind === "pseudotime");
  const resource = useResource(async () => {
    const [timings, scores] = await Promise.all([
      results.rows("timing", { course }),
      results.rows("activity", {}, ["regulator", "score"]),
    ]);
    const timed = new Set(timings.map((timing) => timing.regulator));
    const ranked = scores.toSorted((a, b) => Math.abs(b.score) - Math.abs(a.score)).map((score) => score.regulator);
    const best = [...new Set(ranked)].filter((name) => timed.has(name)).slice(0, MOST_ROWS);
    const times = await results.rows("time_course", { course, regulator: best[0] ?? ranked[0] ?? "" }, ["time"]);
    const unit = readableUnit(
      along ? "" : (results.record.fitted.time_unit ?? ""),
      extent(times.map(({ time }) => time))[1],
    );
    return { timings: timings.map((timing) => inUnit(timing, unit)), best, unit };
  }, course);
  const { timings = [], best = [], unit = readableUnit("", 0) } = resource.data ?? {};
  const axis = along ? "Pseudotime" : unit.name ? `Time (${unit.name})` : "Time";
  const regulator = (choices.isChosen ? choices.regulator : best[0]) ?? choices.regulator;
  const timing = timings.find((each) => each.regulator === regulator);
  const when = (at: number | null, low: number | null, high: number | null) =>
    `${number(at)} ${unit.name}`.trim() + (low === null || low === high ? "" : ` (${number(low)} to ${number(high)})`);
  return (
    <>
      <div class="row activity-choices">
        {courses.length > 1 && (
          <div class="inline-field">
            <Select
              label="Course"
              value={course}
              onChange={setCourse}
              options={courses.map((value) => ({ value, label: value }))}
            />
          </div>
        )}
        <RegulatorChoice choices={choices} />
      </div>
      <div class="activity-pair">
        <Card
          title="The order of events"
          lead="Each bar runs from a regulator's onset to its peak. Where two intervals overlap, the data does not settle the order."
        >
          <Loaded resource={resource}>
            {() =>
              best.length === 0 ? (
                <Empty title="No regulator changes clearly in this course" />
              ) : (
                <>
                  <Events
                    timings={timings.filter((each) => best.includes(each.regulator))}
                    axis={axis}
                    current={regulator}
                    onPick={(regulator) => choices.choose({ regulator })}
                  />
                  {timings.length > best.length && (
                    <p class="hint">
                      The {best.length} that change most, of {count(timings.length)}. Downloads has them all.
                    </p>
                  )}
                </>
              )
            }
          </Loaded>
        </Card>
        {regulator && resource.data && (
          <Card title={regulator} actions={<OpenRegulon regulator={regulator} choices={choices} />}>
            <Curves
              regulator={regulator}
              courses={[...new Set([course, ...courses])].slice(0, MOST_CURVES)}
              axis={axis}
              unit={unit}
              timing={timing}
            />
            {timing && (
              <Facts
                facts={[
                  {
                    label: "Onset",
                    value: when(timing.onset, timing.onset_low, timing.onset_high),
                    meaning: "When it first reaches half of its largest change",
                  },
                  {
                    label: "Peak",
                    value: when(timing.peak, timing.peak_low, timing.peak_high),
                    meaning: "The measured time of its largest change",
                  },
                ]}
              />
            )}
          </Card>
        )}
      </div>
    </>
  );
}

interface EventsProps {
  timings: readonly Timing[];
  axis: string;
  current?: string;
  onPick: (regulator: string) => void;
}

function Events({ timings, axis, current, onPick }: EventsProps) {
  const bottom = ROW * timings.length + 4;
  const times = timings.flatMap((each) => [
    each.onset,
    each.onset_low,
    each.onset_high,
    each.peak,
    each.peak_low,
    each.peak_high,
  ]);
  const swatches = [
    { label: "Rises", colour: directionColour(1) },
    { label: "Falls", colour: directionColour(-1) },
  ];
  return (
    <Figure
      label="Onset and peak of each regulator"
      height={bottom + AXIS}
      legend={{ swatches }}
      table={() => rowsOf(timings)}
    >
      {(width) => {
        const x = scale(extent(times), [NAMES, width - 8], width / 80);
        const span = (from: number | null, to: number | null) =>
          from === null || to === null ? "" : `M${x(from)} 0H${x(to)}`;
        return (
          <>
            {timings.map(({ regulator, direction, onset, peak, ...bounds }, row) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the search box does the same by keyboard
              <g
                key={regulator}
                class="pick"
                transform={`translate(0 ${ROW * (row + 0.5)})`}
                onClick={() => onPick(regulator)}
              >
                <title>{`${regulator}: onset ${number(onset)}, peak ${number(peak)}`}</title>
                <rect
                  class={regulator === current ? "band current" : "band"}
                  y={-ROW / 2}
                  width={width}
                  height={ROW}
                  rx={4}
                  fill="none"
                />
                <text x={NAMES - 8} y={4} text-anchor="end" fill={colour.ink}>
                  {shorten(regulator, 13)}
                </text>
                <path d={span(onset, peak)} stroke={directionColour(direction, false)} stroke-width={9} opacity={0.6} />
                <g stroke={directionColour(direction)} stroke-width={1.4}>
                  <path d={span(bounds.onset_low, bounds.onset_high) + span(bounds.peak_low, bounds.peak_high)} />
                  {onset !== null && <circle cx={x(onset)} r={3.5} fill={colour.surface} />}
                  {peak !== null && <circle cx={x(peak)} r={3.5} fill={directionColour(direction)} />}
                </g>
              </g>
            ))}
            <path d={`M${NAMES} ${bottom}H${width - 8}`} stroke={colour.lineStrong} />
            {x.ticks.map((tick) => (
              <text key={tick} x={x(tick)} y={bottom + 15} text-anchor="middle">
                {number(tick, 4)}
              </text>
            ))}
            <text x={(NAMES + width) / 2} y={bottom + 31} text-anchor="middle" fill={colour.ink}>
              {axis}: ○ onset, ● peak, and their intervals
            </text>
          </>
        );
      }}
    </Figure>
  );
}

function Curves({
  regulator,
  courses,
  axis,
  unit,
  timing,
}: {
  regulator: string;
  courses: string[];
  axis: string;
  unit: Unit;
  timing?: Timing;
}) {
  const results = useResults();
  const resource = useResource(() => results.rows("time_course", { regulator, course: courses }), [regulator, courses]);
  return (
    <Loaded resource={resource}>
      {(stored) => {
        const rows = stored.map((row) => inUnit(row, unit));
        const reach = extent(rows.flatMap((row) => [row.activity, row.low, row.high]));
        const moments = [timing?.onset, timing?.peak].flatMap((time) =>
          time == null ? [] : line([time, time], reach, { stroke: colour.lineStrong, dashed: true, width: 1 }),
        );
        const swatches = courses.toSorted().map((label, index) => ({ label, colour: category(index) }));
        const curves = swatches.flatMap(({ label, colour: fill }) => {
          const of = (name: "time" | "activity" | "low" | "high") =>
            rows.flatMap((row) => (row.course === label ? [row[name]] : []));
          const times = of("time");
          return [
            band(times, of("low"), of("high"), fill),
            line(times, of("activity"), { stroke: fill }),
            ...(times.length <= 15 ? [points(times, of("activity"), { fill })] : []),
          ];
        });
        return (
          <Plot
            label={`Activity of ${regulator} over time`}
            height={280}
            x={{ label: axis }}
            y={{ label: "Activity" }}
            marks={[...moments, ...curves]}
            legend={courses.length > 1 ? { swatches } : undefined}
            table={() => rowsOf(stored)}
          />
        );
      }}
    </Loaded>
  );
}
