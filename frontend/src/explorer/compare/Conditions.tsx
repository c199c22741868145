import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { plural } from "~/text/format";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Empty } from "~/ui/States";
import { useExplorer } from "../state/explorer";
import { Differing } from "./Differing";

const nameOf = (condition?: Schema<"Condition">) => condition?.label || "none";

export function Conditions() {
  const { summary, sampleColumn } = useExplorer();
  const valuesOf = (column: string) => summary.conditions[column] ?? [];
  const columns = Object.keys(summary.conditions).sort(
    (a, b) => Number(b === "condition") - Number(a === "condition") || valuesOf(a).length - valuesOf(b).length,
  );
  function opening(column = "") {
    const [first = "", second = ""] = valuesOf(column).map(({ value }) => value);
    return { column, first, second };
  }
  const [choice, setChoice] = useState(opening(columns[0]));
  const { column, first, second } = choice;
  const values = valuesOf(column).map((each) => ({
    value: each.value,
    label: `${nameOf(each)} (${plural(each.samples, "sample")})`,
  }));
  const named = (value: string) => nameOf(valuesOf(column).find((each) => each.value === value));
  function colourByColumn() {
    sampleColumn.value = column;
  }
  return (
    <Card
      title="Compare two conditions"
      lead="Each edge’s correlation in one group of samples is tested against that in the other. Groups of 5 samples or more are offered."
    >
      {column ? (
        <>
          <div class="row bottom controls">
            <Select
              label="Sample column"
              options={columns.map((value) => ({ value, label: value }))}
              value={column}
              onChange={(column) => setChoice(opening(column))}
            />
            <Select
              label="First"
              options={values}
              value={first}
              onChange={(value) => setChoice({ column, first: value, second: value === second ? first : second })}
            />
            <Select
              label="Second"
              options={values}
              value={second}
              onChange={(value) => setChoice({ column, first: value === first ? second : first, second: value })}
            />
          </div>
          <Differing
            key={JSON.stringify(choice)}
            request={choice}
            names={[named(first), named(second)]}
            onOpen={colourByColumn}
          />
        </>
      ) : (
        <Empty title="The samples have no two groups large enough">
          The test needs a sample column, such as condition or genotype, with two values that have 5 samples each.
        </Empty>
      )}
    </Card>
  );
}
