import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { count, number, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { type Column, Table } from "~/ui/Table";
import type { Draft } from "./draft";
import { blockOf, type Sheet, STANDARD_COLUMNS, sheetOf, withCells, withPasted } from "./sheet";
import type { Overview } from "./useCheck";

interface Props {
  draft: Draft;
  given: Schema<"DesignSheet">;
  /** Undefined when the design is refused. */
  whole: Overview | undefined;
  /** False while `given` may belong to the files as they were before a change. */
  isCurrent: boolean;
}

type Row = Sheet["rows"][number] & { index: number };

const PAGE = 48;
/** Enter and the arrows move up and down, as in a spreadsheet. */
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

export function DesignTable({ draft, given, whole, isCurrent }: Props) {
  const unedited = useMemo(() => sheetOf(given.samples, given.columns), [given]);
  const prepared = useMemo(() => new Map(whole?.shown_samples.map((sample) => [sample.name, sample])), [whole]);
  const apply = useAction(() => draft.saveSheet());
  const [pasteError, setPasteError] = useState<unknown>();
  const [page, setPage] = useState(0);
  const [cursor, setCursor] = useState<{ row: number; column: number }>();
  const table = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const input = table.current?.querySelector<HTMLInputElement>(`[data-cell="${cursor?.row} ${cursor?.column}"]`);
    input?.focus();
    input?.select();
  }, [cursor]);

  const edited = draft.edits;
  const sheet = edited ?? unedited;
  const offset = page < sheet.rows.length ? page : 0;
  const isComplete = given.samples.length === given.total;
  const locked = !edited && !(isComplete && isCurrent);
  const absent = STANDARD_COLUMNS.filter((name) => !sheet.columns.includes(name));
  function edit(next: Sheet | undefined) {
    setPasteError(undefined);
    draft.edit(next);
  }
  function step(event: KeyboardEvent, from: number, column: number) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const row = Math.min(Math.max(from + (STEPS[event.key] as number), 0), sheet.rows.length - 1);
    setPage(row - (row % PAGE));
    setCursor({ row, column });
  }
  function paste(event: ClipboardEvent, row: number, column: number) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (locked || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    try {
      edit(withPasted(sheet, row, column, blockOf(text)));
    } catch (error) {
      setPasteError(error);
    }
  }

  function understood(name: string) {
    const sample = prepared.get(name);
    if (edited) return "Apply to see";
    if (!whole || !sample) return whole && isComplete ? "Left out" : "–";
    if (sample.series) return `${sample.series} at ${number(sample.time)} ${whole.time_unit}`;
    const alike = whole.shown_samples.filter((other) => other.replicate_group === sample.replicate_group).length;
    return alike > 1 ? `One of ${count(alike)} replicates` : "On its own";
  }
  const cell = (column: string, left: number): Column<Row> => ({
    key: `cell ${column}`,
    header: STANDARD_COLUMNS.includes(column) ? words(column) : column,
    cell: ({ sample, cells, index }) => (
      <input
        class="input cell"
        aria-label={`${column} of ${sample}`}
        data-cell={`${index} ${left}`}
        readOnly={locked}
        spellcheck={false}
        value={cells[column] ?? ""}
        onInput={(event) => edit(withCells(sheet, index, left, [[event.currentTarget.value]]))}
        onKeyDown={(event) => step(event, index, left)}
        onPaste={(event) => paste(event, index, left)}
      />
    ),
  });
  const columns: Column<Row>[] = [
    { key: "sample", header: "Sample", cell: (row) => <strong class="nowrap">{row.sample}</strong> },
    {
      key: "understood",
      header: "Understood as",
      cell: (row) => <span class="muted nowrap">{understood(row.sample)}</span>,
    },
    ...sheet.columns.map(cell),
  ];
  return (
    <div class="stack design" ref={table}>
      <p class="hint">
        {isComplete
          ? "A series is one culture followed over time. Without one, samples of the same condition and time are replicates. Times take units, such as 15min or 2h. You can paste a block of cells from a spreadsheet, with or without the samples' names."
          : `These are ${count(given.samples.length)} of the samples. To change so large a design, upload a sample sheet.`}
      </p>
      <ErrorNotice error={pasteError} />
      <Table
        label="Design"
        columns={columns}
        rows={sheet.rows.slice(offset, offset + PAGE).map((row, index) => ({ ...row, index: offset + index }))}
        paging={{ offset, limit: PAGE, total: sheet.rows.length, onChange: setPage }}
      />
      <ErrorNotice error={edited && apply.error} />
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
