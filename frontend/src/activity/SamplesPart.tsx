/** Whether the samples are sound, and what was made of their columns. */

import type { Schema } from "~/api/client";
import { RunChart } from "~/explorer/RunChart";
import { isOfQuality } from "~/setup/QualityCard";
import { count, list, number } from "~/text/format";
import { Card } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import { type Contrast, namesIn, useResults } from "./results";

export function SamplesPart() {
  const results = useResults();
  const design = results.record.design?.spec;
  return (
    <>
      {results.has("quality") && (
        <Card title="Are the samples sound?">
          <Notices notices={results.record.notices.filter(isOfQuality)} />
          <div class="activity-pair">
            <RunChart figure="components" />
            <RunChart figure="correlations" />
            <RunChart figure="genes_detected" />
            <RunChart figure="depth" />
          </div>
        </Card>
      )}
      {results.contrasts.length > 0 && (
        <Card title="What was compared">
          <ListTable<Contrast>
            label="Contrasts"
            rows={results.contrasts}
            columns={[
              { key: "contrast", header: "Comparison", cell: ({ contrast }) => <strong>{contrast}</strong> },
              {
                key: "replicates",
                header: results.ofCells ? "Replicates, or cells in a ranking" : "Replicates",
                cell: ({ n_case, n_control }) => count(n_case) + (n_control ? ` against ${count(n_control)}` : ""),
              },
              { key: "blocks", header: "Adjusted for", cell: ({ blocks }) => list(namesIn(blocks)) || "Nothing" },
              {
                key: "tested",
                header: "Error rate",
                cell: ({ tested }) =>
                  tested ? `False discovery rate ${number(Number(results.record.settings.fdr))}` : "None: a ranking",
              },
            ]}
          />
        </Card>
      )}
      {design && design.columns.length > 0 && <Columns design={design} />}
    </>
  );
}

const ROLES: Record<Schema<"ColumnAccount">["role"], string> = {
  contrast: "Compared",
  by: "Compared within",
  replicate: "Names the replicates",
  block: "Adjusted for",
  covariate: "Adjusted for",
  pseudotime: "Orders the cells",
  unused: "Not used",
};

function holds({ type, levels, missing, odd_cells }: Schema<"ColumnAccount">): string {
  const values = type === "constant" ? "One value" : `${count(levels)} ${type === "text" ? "texts" : type}`;
  return (
    values + (missing ? `, ${count(missing)} missing` : "") + (odd_cells.length ? ` (${odd_cells.join(", ")})` : "")
  );
}

const why = ({ reason, caution }: Schema<"ColumnAccount">) => `${reason} ${caution}`.trim();

function Columns({ design: { columns, models } }: { design: Schema<"DesignSpec"> }) {
  const formulas = [...new Set(models.map(({ formula }) => formula).filter(Boolean))];
  return (
    <Card title="What was made of each sample column">
      <ListTable<Schema<"ColumnAccount">>
        label="Sample columns"
        download
        rows={columns}
        columns={[
          { key: "name", header: "Column", cell: ({ name }) => <strong>{name}</strong> },
          { key: "holds", header: "Holds", cell: holds },
          { key: "role", header: "Role", cell: ({ role }) => <span class="nowrap">{ROLES[role]}</span> },
          { key: "why", header: "Why", value: why, cell: (column) => <p class="sentences">{why(column)}</p> },
        ]}
      />
      {formulas.map((formula) => (
        <p key={formula} class="hint wraps">
          As R would write the model: <code>{formula}</code>
        </p>
      ))}
    </Card>
  );
}
