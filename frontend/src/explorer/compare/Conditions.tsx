import { useState } from "preact/hooks";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Empty } from "~/ui/States";
import { useExplorer } from "../state/explorer";
import { Differing } from "./Differing";

const optionsOf = (names: readonly string[]) => names.map((value) => ({ value, label: value }));

export function Conditions() {
  const { summary, sampleColumn } = useExplorer();
  const valuesOf = (column: string) => summary.sample_columns[column] ?? [];
  const columns = Object.keys(summary.sample_columns)
    .filter((column) => valuesOf(column).length > 1)
    .sort((a, b) => Number(b === "condition") - Number(a === "condition") || valuesOf(a).length - valuesOf(b).length);
  const opening = (column = "") => ({ column, first: valuesOf(column)[0] ?? "", second: valuesOf(column)[1] ?? "" });
  const [choice, setChoice] = useState(opening(columns[0]));
  const { column, first, second } = choice;
  const values = optionsOf(valuesOf(column));
  function colourByColumn() {
    sampleColumn.value = column;
  }
  return (
    <Card
      title="Compare two conditions"
      lead="Each edge’s correlation in one group of samples is tested against that in the other."
    >
      {column ? (
        <>
          <div class="row bottom controls">
            <Select
              label="Sample column"
              options={optionsOf(columns)}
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
          <Differing key={JSON.stringify(choice)} request={choice} names={[first, second]} onOpen={colourByColumn} />
        </>
      ) : (
        <Empty title="The samples have no groups">
          Run with a sample sheet that has a column such as condition or genotype.
        </Empty>
      )}
    </Card>
  );
}
