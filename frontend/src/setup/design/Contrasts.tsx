import { ArrowLeftRight } from "lucide-preact";
import type { Schema } from "~/api/client";
import { count, list } from "~/text/format";
import { Button } from "~/ui/Button";
import { Select } from "~/ui/Field";
import { type Column, ListTable } from "~/ui/Table";
import type { Draft } from "../draft";
import type { DryRun } from "../useCheck";

type Contrast = Schema<"ContrastSummary">;

function replicates({ kind, n_case, n_control, untested }: Contrast): string {
  if (untested) return `No error rate: ${untested}`;
  return kind === "slope" ? `${count(n_case)} along the slope` : `${count(n_case)} against ${count(n_control)}`;
}

/** The comparisons that an activity run will make, and the way to another control. */
export function Contrasts({ draft, check }: { draft: Draft; check: DryRun }) {
  const contrasts = check.contrasts ?? [];
  const [first] = contrasts;
  if (!first) return null;
  const { column, control, within } = first;
  const levels = Object.keys(check.levels[column] ?? {}).filter(Boolean);
  // Only the levels of one column, against one of them, can be set against another.
  const hasControl =
    levels.includes(control) &&
    contrasts.every((each) => each.kind === "groups" && each.column === column && each.control === control);
  function against(next: string) {
    const written = levels.filter((level) => level !== next).map((level) => `${column}:${level}:${next}`);
    draft.set({ contrasts: written, by: within || undefined, spec: undefined });
  }

  const columns: Column<Contrast>[] = [
    {
      key: "name",
      header: "Comparison",
      cell: (contrast) => (
        <span class="row">
          <strong class="wraps">{contrast.name}</strong>
          {hasControl && levels.length === 2 && contrast === first && (
            <Button
              small
              kind="quiet"
              icon={ArrowLeftRight}
              title="Swap case and control"
              onClick={() => against(first.case)}
            />
          )}
        </span>
      ),
    },
    { key: "replicates", header: "Replicates", cell: replicates },
    { key: "blocks", header: "Adjusted for", cell: ({ blocks }) => list(blocks, 4) || "–" },
  ];
  return (
    <>
      <ListTable label="Comparisons" limit={8} columns={columns} rows={contrasts} />
      {hasControl && levels.length > 2 && (
        <div class="fields">
          <Select
            label="Against the control"
            value={control}
            options={levels.map((value) => ({ value, label: value }))}
            onChange={against}
          />
        </div>
      )}
    </>
  );
}
