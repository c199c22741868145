import { useState } from "preact/hooks";
import { RunChart } from "~/explorer/RunChart";
import { useExplorer } from "~/explorer/state/explorer";
import { words } from "~/text/format";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ContrastChoice, useChoices } from "./choices";
import { Head } from "./Head";
import { useResults } from "./results";

const SIZES = [20, 30, 50, 100];

export function HeatMapPart() {
  const [explorer, results, choices] = [useExplorer(), useResults(), useChoices()];
  const [count, setCount] = useState(30);
  const [column, setColumn] = useState("");
  const columns = results.sampleColumns.map(({ name }) => ({ value: name, label: words(name) }));
  function open(regulator: string) {
    choices.choose({ regulator });
    if (choices.contrast) explorer.open("activity/ranking");
  }
  return (
    <>
      {!results.has("activity") && <Head />}
      <Card
        title="Activity in each sample"
        lead={choices.contrast ? "Replicates that agree make a regulator believable." : "No groups were compared."}
      >
        <div class="row activity-choices">
          <ContrastChoice choices={choices} />
          <div class="inline-field">
            <Select
              label="Regulators"
              value={count}
              onChange={setCount}
              options={SIZES.map((value) => ({ value, label: `Best ${value}` }))}
            />
          </div>
          {columns.length > 0 && (
            <div class="inline-field">
              <Select
                label="Group samples by"
                value={column}
                onChange={setColumn}
                options={[{ value: "", label: "What was compared" }, ...columns]}
              />
            </div>
          )}
        </div>
        <RunChart
          figure="heat_map"
          choice={{ contrast: choices.contrast?.contrast, count, column: column || null }}
          onPick={open}
        />
      </Card>
    </>
  );
}
