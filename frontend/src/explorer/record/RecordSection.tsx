import { Download } from "lucide-preact";
import type { Schema } from "~/api/client";
import { MissingFiles } from "~/runs/files";
import { count, duration, list, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { download, fileName } from "~/ui/download";
import { Notices } from "~/ui/Notice";
import { ListTable, Table } from "~/ui/Table";
import { Verdict } from "../cards/Verdict";
import { useExplorer } from "../state/explorer";
import { shown } from "./values";

const factsOf = (values: object) =>
  Object.entries(values).map(([name, value]) => ({ label: name, value: shown(value) }));

export function RecordSection() {
  const { summary, reachesProject } = useExplorer();
  const { record, name, run, may_edit } = summary;
  const save = () =>
    download(
      fileName(`${name} record`, "json"),
      new Blob([JSON.stringify(record, null, 2)], { type: "application/json" }),
    );
  return (
    <div class="sheet columns">
      <div class="stack">
        <Card
          title="What this run found"
          actions={
            <Button small icon={Download} onClick={save}>
              Record as JSON
            </Button>
          }
        >
          <Verdict />
          <Notices notices={record.notices} />
        </Card>
        {record.design && <Design design={record.design} />}
        {record.steps.length > 0 && (
          <Card title="Preparation">
            <Table
              label="Preparation steps"
              download
              rows={record.steps}
              columns={[
                { key: "step", header: "Step", cell: (step) => step.description },
                { key: "genes", header: "Genes", numeric: true, cell: (step) => count(step.genes) },
                { key: "samples", header: "Samples", numeric: true, cell: (step) => count(step.samples) },
              ]}
            />
          </Card>
        )}
        <Card title="What the columns mean">
          <Facts facts={Object.entries(record.columns).map(([label, meaning]) => ({ label, value: "", meaning }))} />
        </Card>
      </div>
      <div class="stack">
        {record.inputs.length > 0 && (
          <Card title="Inputs">
            {run && reachesProject && <MissingFiles run={run} mayEdit={may_edit} />}
            <Facts
              facts={[
                ...record.inputs.map(({ role, name, sha256 }) => ({
                  label: words(role),
                  value: name,
                  meaning: <code title={sha256}>SHA-256 {sha256.slice(0, 16)}…</code>,
                })),
                ...record.matches.map(({ role, name, matched, total, rule, misses }) => ({
                  label: `${words(role)}${name && name !== role ? ` (${name})` : ""}: names matched`,
                  value: `${count(matched)} of ${count(total)}`,
                  meaning: `${words(rule)}.${misses.length > 0 ? ` Not found, for example: ${list(misses)}.` : ""}`,
                })),
              ]}
            />
          </Card>
        )}
        <Card title="Settings">
          <Facts
            facts={factsOf({
              method: record.method,
              ...record.settings,
              seed: record.seed,
              max_edges: record.max_edges,
              version: record.version,
            })}
          />
          <details>
            <summary>Preparation settings</summary>
            <Facts facts={factsOf(record.preparation)} />
          </details>
          <details>
            <summary>Chosen from the data</summary>
            <Facts facts={factsOf(record.fitted)} />
          </details>
          <details>
            <summary>Time taken</summary>
            <Facts
              facts={Object.entries(record.timings).map(([stage, seconds]) => ({
                label: words(stage),
                value: duration(seconds),
              }))}
            />
          </details>
        </Card>
      </div>
    </div>
  );
}

function Design({ design: { sentence, samples, columns } }: { design: Schema<"DesignRecord"> }) {
  const table = [["Sample", samples] as const, ...Object.entries(columns)];
  return (
    <Card title="The samples" lead={sentence}>
      {samples.length > 0 && (
        <ListTable<number>
          label="Design"
          limit={24}
          download
          rows={samples.map((_, row) => row)}
          columns={table.map(([header, values], place) => ({ key: String(place), header, cell: (row) => values[row] }))}
        />
      )}
    </Card>
  );
}
