import { useMemo, useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { count, number, plural, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { type Column, ListTable } from "~/ui/Table";
import type { Draft } from "./draft";
import { type Sheet, STANDARD_COLUMNS, sheetOf, withCells } from "./sheet";
import type { Overview } from "./useCheck";

function summary(
  { series, transitions, samples, shown_samples: shown, time_unit: unit }: Overview,
  areCells: boolean,
): string {
  if (series > 0) {
    const times = shown.flatMap((sample) => sample.time ?? []);
    const span = `${number(Math.min(...times))} to ${number(Math.max(...times))} ${unit}`.trim();
    const untimed = shown.length - times.length;
    const rest = untimed > 0 ? ` ${plural(untimed, "sample has", "samples have")} no time.` : "";
    return `A time course: ${plural(series, "series", "series")} with ${plural(transitions, "step")} from one time to the next, from ${span}.${rest}`;
  }
  if (areCells) return `${plural(samples, "single cell")}, with no times.`;
  const groups = new Set(shown.map((sample) => sample.replicate_group)).size;
  if (groups < shown.length)
    return `${plural(samples, "sample")} in ${plural(groups, "group")} of replicates, with no times.`;
  return `${plural(samples, "sample")}, taken as independent. If some are replicates or time points, say so here.`;
}

interface Props {
  draft: Draft;
  whole: Overview;
  /** False while the samples shown may be out of date, or only some of them. */
  isWhole: boolean;
}

export function DesignCard({ draft, whole, isWhole }: Props) {
  const [asked, setAsked] = useState<boolean>();
  const isOpen = asked ?? (whole.series > 0 || Boolean(draft.sheet.value));
  return (
    <Card title="Design">
      <p>{summary(whole, Boolean(draft.used("expression")?.state.lastGood?.layout?.single_cell))}</p>
      <details open={isOpen} onToggle={(event) => setAsked(event.currentTarget.open)}>
        <summary>See or edit each sample</summary>
        {isOpen && <DesignTable draft={draft} whole={whole} isWhole={isWhole} />}
      </details>
    </Card>
  );
}

type Row = Sheet["rows"][number] & { index: number };

function DesignTable({ draft, whole, isWhole }: Props) {
  const understood = useMemo(() => sheetOf(whole.shown_samples), [whole]);
  const samples = useMemo(() => new Map(whole.shown_samples.map((sample) => [sample.name, sample])), [whole]);
  const apply = useAction(() => draft.saveSheet());
  const edited = draft.sheet.value;
  const sheet = edited ?? understood;
  const isComplete = whole.shown_samples.length === whole.samples;
  const locked = !edited && !(isComplete && isWhole);
  const absent = STANDARD_COLUMNS.filter((name) => !sheet.columns.includes(name));
  function edit(next: Sheet | undefined) {
    draft.sheet.value = next;
  }

  function reading({ sample: name }: Row) {
    const { series, time, replicate_group: group = 0 } = samples.get(name) ?? {};
    if (series) return `${series} at ${number(time)} ${whole.time_unit}`;
    const alike = whole.shown_samples.filter((sample) => sample.replicate_group === group).length;
    return alike > 1 ? `One of ${count(alike)} replicates` : "On its own";
  }
  const cell = (column: string, left: number): Column<Row> => ({
    key: `cell ${column}`,
    header: STANDARD_COLUMNS.includes(column) ? words(column) : column,
    cell: ({ sample, cells, index }) => (
      <input
        class="input cell"
        aria-label={`${column} of ${sample}`}
        readOnly={locked}
        spellcheck={false}
        value={cells[column] ?? ""}
        onInput={(event) => edit(withCells(sheet, index, left, event.currentTarget.value))}
        onKeyDown={stepInColumn}
        onPaste={(event) => {
          const text = event.clipboardData?.getData("text") ?? "";
          if (locked || !/[\t\n]/.test(text)) return;
          event.preventDefault();
          edit(withCells(sheet, index, left, text));
        }}
      />
    ),
  });
  const columns: Column<Row>[] = [
    { key: "sample", header: "Sample", cell: (row) => <strong class="nowrap">{row.sample}</strong> },
    {
      key: "reading",
      header: "Understood as",
      cell: (row) => <span class="muted nowrap">{edited ? "Apply to see" : reading(row)}</span>,
    },
    ...sheet.columns.map(cell),
  ];
  return (
    <div class="stack design">
      <p class="hint">
        {isComplete
          ? "A series is one culture followed over time. Without one, samples of the same condition and time are replicates. Times take units, such as 15min or 2h. You can paste a block of cells from a spreadsheet."
          : `These are ${count(whole.shown_samples.length)} of the samples. To change so large a design, upload a sample sheet.`}
      </p>
      <ListTable
        label="Design"
        limit={10}
        columns={columns}
        rows={sheet.rows.map((row, index) => ({ ...row, index }))}
      />
      <ErrorNotice error={apply.error} />
      <div class="row">
        {absent.length > 0 && (
          <Select
            bare
            label="Add a column"
            disabled={locked}
            value=""
            options={[
              { value: "", label: "Add a column…" },
              ...absent.map((value) => ({ value, label: words(value) })),
            ]}
            onChange={(name) => edit({ ...sheet, columns: [...sheet.columns, name] })}
          />
        )}
        <span class="grow" />
        {edited && (
          <>
            <Button onClick={() => edit(undefined)}>Discard the edits</Button>
            <Button kind="primary" busy={apply.busy} onClick={apply.run}>
              Apply the edits
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

/** Enter and the arrows move up and down, as in a spreadsheet. */
function stepInColumn(event: KeyboardEvent) {
  const cell = (event.currentTarget as HTMLElement).closest("td") as HTMLTableCellElement;
  const { previousElementSibling: above, nextElementSibling: below } = cell.parentElement as HTMLElement;
  const row = { ArrowUp: above, ArrowDown: below, Enter: below }[event.key];
  const next = row?.children[cell.cellIndex]?.querySelector("input");
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}
