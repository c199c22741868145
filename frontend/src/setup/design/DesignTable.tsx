import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { count, list, number, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Form } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { type Column, Table } from "~/ui/Table";
import type { Draft } from "../draft";
import { saveSheet } from "../pasting";
import type { Overview } from "../useCheck";
import { blockOf, type Sheet, STANDARD_COLUMNS, sheetOf, withCells, withColumn, withPasted } from "./sheet";

interface Props {
  draft: Draft;
  given: Schema<"DesignSheet">;
  /** Undefined when the design is refused. */
  whole: Overview | undefined;
  /** Of the samples that an activity run has, if they are bulk samples. */
  quality: Schema<"SampleCheck">[] | undefined;
  /** False while `given` may belong to the files as they were before a change. */
  isCurrent: boolean;
}

type Row = Sheet["rows"][number] & { index: number };

const PAGE = 48;
const PASTING = "You can paste a block of cells from a spreadsheet, with or without the samples' names.";
/** Enter and the arrows move up and down, as in a spreadsheet. */
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

export function DesignTable({ draft, given, whole, quality, isCurrent }: Props) {
  const unedited = useMemo(
    () => sheetOf(given.samples, given.columns, !draft.scoresActivity),
    [given, draft.scoresActivity],
  );
  const prepared = useMemo(() => new Map(whole?.shown_samples.map((sample) => [sample.name, sample])), [whole]);
  const checked = useMemo(() => new Map(quality?.map((sample) => [sample.sample, sample])), [quality]);
  const apply = useAction(() => saveSheet(draft));
  const [refusal, setRefusal] = useState<unknown>();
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
  const absent = ["donor", ...STANDARD_COLUMNS].filter((name) => !sheet.columns.includes(name));
  function edit(next: Sheet | undefined) {
    setRefusal(undefined);
    draft.edit(next);
  }
  function attempt(change: () => Sheet) {
    try {
      edit(change());
    } catch (error) {
      setRefusal(error);
    }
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
    attempt(() => withPasted(sheet, row, column, blockOf(text)));
  }

  function understood(name: string) {
    const sample = prepared.get(name);
    if (draft.leftOut.includes(name)) return "Left out, as you asked";
    if (edited) return "Apply to see";
    if (draft.scoresActivity) return scoredAs(checked.get(name), checked.size > 0);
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
    {
      key: "used",
      header: "Use",
      cell: ({ sample }) => (
        <input
          type="checkbox"
          aria-label={`Use ${sample}`}
          checked={!draft.leftOut.includes(sample)}
          onChange={(event) => draft.leaveOut([sample], !event.currentTarget.checked)}
        />
      ),
    },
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
          ? draft.scoresActivity
            ? `Columns can have any name. ${PASTING}`
            : `A series is one culture followed over time. Without one, samples of the same condition and time are replicates. Times take units, such as 15min or 2h. ${PASTING}`
          : `These are ${count(given.samples.length)} of the samples. To change so large a design, upload a sample sheet.`}
      </p>
      <ErrorNotice error={refusal} />
      {Boolean(edited?.lost?.length) && (
        <Notice>Not in the matrix, so passed over: {list(edited?.lost ?? [])}. The other rows were pasted.</Notice>
      )}
      <Table
        label="Design"
        columns={columns}
        rows={sheet.rows.slice(offset, offset + PAGE).map((row, index) => ({ ...row, index: offset + index }))}
        paging={{ offset, limit: PAGE, total: sheet.rows.length, onChange: setPage }}
      />
      <ErrorNotice error={edited && apply.error} />
      <div class="row">
        <NewColumn disabled={locked} offered={absent} onAdd={(name) => attempt(() => withColumn(sheet, name))} />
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

function scoredAs(sample: Schema<"SampleCheck"> | undefined, isKnown: boolean): string {
  if (!isKnown) return "–";
  if (!sample) return "Left out by the subset";
  if (sample.weight === 0) return "Left out, as all but empty";
  const group = sample.group || "Not compared";
  return sample.weight < 1 ? `${group}, with weight ${number(sample.weight)}` : group;
}

function NewColumn(props: { disabled: boolean; offered: string[]; onAdd: (name: string) => void }) {
  const [name, setName] = useState("");
  const suggestions = useId();
  function add() {
    props.onAdd(name);
    setName("");
  }
  return (
    <Form class="row new-column" onSubmit={add}>
      <input
        class="input"
        aria-label="Name of a new column"
        placeholder="New column, such as donor"
        list={suggestions}
        disabled={props.disabled}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <datalist id={suggestions}>
        {props.offered.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      <Button submit disabled={props.disabled}>
        Add the column
      </Button>
    </Form>
  );
}
