import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "~/text/format";
import { Button } from "./Button";
import "./table.css";

export interface Column<Row> {
  key: string;
  header: string;
  cell: (row: Row) => ComponentChildren;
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
}

export function Table<Row>({ label, columns, rows, empty, sort, onSort, paging, isCurrent }: Props<Row>) {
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
      {paging && paging.total > paging.limit && <Pager {...paging} />}
    </div>
  );
}

/** A table that holds all its rows and shows a page of them. */
export function ListTable<Row>({ rows, limit = 15, ...table }: Omit<Props<Row>, "paging"> & { limit?: number }) {
  const [wanted, onChange] = useState(0);
  const offset = wanted < rows.length ? wanted : 0;
  const paging = { offset, limit, total: rows.length, onChange };
  return <Table {...table} rows={rows.slice(offset, offset + limit)} paging={paging} />;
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
