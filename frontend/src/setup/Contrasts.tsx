import { ArrowLeftRight } from "lucide-preact";
import type { Schema } from "~/api/client";
import { count, list } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Select } from "~/ui/Field";
import { type Column, ListTable } from "~/ui/Table";
import type { Draft } from "./draft";
import type { Values } from "./schema";
import type { DryRun } from "./useCheck";

type Contrast = Schema<"ContrastSummary">;

/** The comparisons that an activity run will make, and the way to other ones. */
export function Contrasts({ draft, check }: { draft: Draft; check: DryRun }) {
  const { settings } = draft;
  const contrasts = check.contrasts ?? [];
  const { levels } = check;
  const grouping = Object.keys(levels).filter((name) => Object.keys(levels[name] ?? {}).length > 1);
  const [written = ""] = (settings.contrasts ?? []) as string[];
  const column = grouping.find((name) => `${written}:`.startsWith(`${name}:`)) ?? "";
  const paired = contrasts.filter((contrast) => contrast.column === column && contrast.control);
  const controls = new Set(paired.map((contrast) => contrast.control));
  const isOne = new Set(contrasts.map((each) => `${each.case}:${each.control}`)).size === 1;
  const named = (none: string, names: string[]) => [
    { value: "", label: none },
    ...names.filter(Boolean).map((value) => ({ value, label: value })),
  ];
  const set = (change: Values) => draft.set(change);
  function against(control: string) {
    const others = Object.keys(levels[column] ?? {}).filter((level) => level && level !== control);
    set({ contrasts: control ? others.map((level) => `${column}:${level}:${control}`) : [column] });
  }

  const columns: Column<Contrast>[] = [
    {
      key: "name",
      header: "Comparison",
      cell: (contrast) => (
        <span class="row">
          <strong class="wraps">{contrast.name}</strong>
          {isOne && contrast === contrasts[0] && levels[contrast.column]?.[contrast.control] && (
            <Button
              small
              kind="quiet"
              icon={ArrowLeftRight}
              title="Swap case and control"
              onClick={() =>
                set({
                  contrasts: [`${contrast.column}:${contrast.control}:${contrast.case}`],
                  by: contrast.within || undefined,
                })
              }
            />
          )}
        </span>
      ),
    },
    {
      key: "replicates",
      header: "Replicates",
      cell: ({ n_case, n_control, untested }) =>
        untested ? `No error rate: ${untested}` : `${count(n_case)} against ${count(n_control)}`,
    },
    { key: "blocks", header: "Adjusted for", cell: ({ blocks }) => list(blocks, 4) || "–" },
  ];
  return (
    <div class="stack" aria-busy={check.loading}>
      {contrasts.length > 0 && <ListTable label="Comparisons" limit={8} columns={columns} rows={contrasts} />}
      {grouping.length > 0 && (
        <details>
          <summary>Compare something else</summary>
          <div class="fields">
            <Select
              label="Compare the levels of"
              value={column}
              options={named(settings.by ? "Nothing" : "The obvious column", grouping)}
              onChange={(name) => set({ contrasts: name ? [name] : undefined })}
            />
            <Select
              label="Against the control"
              disabled={!column}
              value={controls.size === 1 ? ([...controls][0] as string) : ""}
              options={named("Recognise it", Object.keys(levels[column] ?? {}))}
              onChange={against}
            />
            <Select
              label="For each level of"
              hint="Such as the cell type. With nothing to compare, each level is set against the rest."
              value={(settings.by ?? "") as string}
              options={named("All samples together", grouping)}
              onChange={(by) => set({ by: by || undefined })}
            />
            {Boolean(settings.contrasts || settings.by) && (
              <p class="whole">
                <TextButton onClick={() => set({ contrasts: undefined, by: undefined })}>
                  Back to the obvious comparisons
                </TextButton>
              </p>
            )}
          </div>
        </details>
      )}
    </div>
  );
}
