import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { count } from "~/text/format";
import { Button, LinkButton } from "./Button";
import { download, fileName, tsv, type Value } from "./download";
import { ErrorNotice } from "./Notice";
import "./table.css";

export interface Column<Row> {
  key: string;
  header: string;
  cell: (row: Row) => ComponentChildren;
  /**
   * What a download holds: one value, or several by heading. By default that is the row's own field of this key, or
   * else the cell if it is plain text. A column with none is left out.
   */
  value?: (row: Row) => Value | Record<string, Value>;
  numeric?: boolean;
  /** The direction of the first click. A column without it cannot be sorted. */
  sorts?: "ascending" | "descending";
  help?: string;
}

export interface Sort {
  key: string;
  descending: boolean;
}

export interface Paging {
  offset: number;
  limit: number;
  total: number;
  onChange: (offset: number) => void;
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  empty?: ComponentChildren;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  paging?: Paging;
  isCurrent?: (row: Row) => boolean;
  /** Offers every page as TSV. It is true if `rows` are all, a file's address, or a function that gives either. */
  download?: boolean | string | (() => Promise<readonly Row[] | string>);
}

function saved<Row>({ key, header, cell, value }: Column<Row>, row: Row): [string, Value][] {
  const isPlain = (each: unknown): each is Value => each === null || !["object", "undefined"].includes(typeof each);
  const found = value ? value(row) : [(row as Record<string, unknown>)[key], cell(row)].find(isPlain);
  if (found && typeof found === "object") return Object.entries(found);
  return found === undefined && !value ? [] : [[header, found as Value]];
}

function SaveButton<Row>({ label, columns, rows, download: source }: Props<Row>) {
  const save = useAction(async () => {
    const all = typeof source === "function" ? await source() : rows;
    if (typeof all === "string") return download(fileName(label, "tsv"), all);
    const cells = all.map((row) => new Map(columns.flatMap((column) => saved(column, row))));
    const headings = [...new Set(cells.flatMap((row) => [...row.keys()]))];
    const text = tsv([headings, ...cells.map((row) => headings.map((heading) => row.get(heading)))]);
    download(fileName(label, "tsv"), new Blob([text], { type: "text/tab-separated-values" }));
  });
  const look = { kind: "quiet", small: true, icon: Download, title: "Every page of this table, as TSV" } as const;
  const words = (
    <>
      Download<span class="visually-hidden"> {label.toLowerCase()}</span>
    </>
  );
  if (typeof source === "string")
    return (
      <LinkButton {...look} download href={source}>
        {words}
      </LinkButton>
    );
  return (
    <>
      <Button {...look} busy={save.busy} onClick={save.run}>
        {words}
      </Button>
      <ErrorNotice error={save.error} />
    </>
  );
}

export function Table<Row>(props: Props<Row>) {
  const { label, columns, rows, empty, sort, onSort, paging, isCurrent } = props;
  return (
    <div class="table">
      <section class="table-scroll" aria-label={label} tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column) => (
                <Heading key={column.key} column={column} sort={sort} onSort={onSort} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index} aria-current={isCurrent?.(row) || undefined}>
                {columns.map(({ key, cell, numeric }) => (
                  <td key={key} class={numeric ? "numeric" : undefined}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p class="table-empty">{empty ?? "Nothing to list."}</p>}
      </section>
      <div class="table-foot">
        {props.download && rows.length > 0 && <SaveButton {...props} />}
        {paging && paging.total > paging.limit && <Pager {...paging} />}
      </div>
    </div>
  );
}

/** A table that holds all its rows and shows a page of them. */
export function ListTable<Row>({ rows, limit = 15, ...table }: Omit<Props<Row>, "paging"> & { limit?: number }) {
  const [wanted, onChange] = useState(0);
  const offset = wanted < rows.length ? wanted : 0;
  const paging = { offset, limit, total: rows.length, onChange };
  const source = table.download === true ? async () => rows : table.download;
  return <Table {...table} rows={rows.slice(offset, offset + limit)} paging={paging} download={source} />;
}

function Heading<Row>({ column, sort, onSort }: { column: Column<Row> } & Pick<Props<Row>, "sort" | "onSort">) {
  const { key, header, numeric, sorts, help } = column;
  const active = sort?.key === key ? sort : undefined;
  const Arrow = active?.descending ? ArrowDown : ArrowUp;
  const descending = active ? !active.descending : sorts === "descending";
  return (
    <th
      scope="col"
      class={numeric ? "numeric" : undefined}
      title={help}
      aria-sort={active && (active.descending ? "descending" : "ascending")}
    >
      {sorts && onSort ? (
        <button type="button" onClick={() => onSort({ key, descending })}>
          {header}
          {active && <Arrow aria-hidden />}
        </button>
      ) : (
        header
      )}
    </th>
  );
}

export function Pager({ offset, limit, total, onChange }: Paging) {
  const end = Math.min(offset + limit, total);
  const look = { kind: "quiet", small: true } as const;
  return (
    <div class="pager">
      <span aria-live="polite">
        {count(offset + 1)}–{count(end)} of {count(total)}
      </span>
      <Button
        {...look}
        icon={ChevronLeft}
        title="Previous page"
        disabled={offset === 0}
        onClick={() => onChange(Math.max(0, offset - limit))}
      />
      <Button {...look} icon={ChevronRight} title="Next page" disabled={end >= total} onClick={() => onChange(end)} />
    </div>
  );
}
