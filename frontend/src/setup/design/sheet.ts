/** A sample sheet as it is edited in the browser. */

import { list, plural } from "~/text/format";

export interface Sheet {
  columns: string[];
  rows: { sample: string; cells: Record<string, string> }[];
  /** The samples that the last pasted block listed and the matrix lacks, such as a library that was lost. */
  lost?: string[];
}

/** The columns that a run understands, in the order shown. */
export const STANDARD_COLUMNS = [
  "series",
  "time",
  "condition",
  "replicate",
  "batch",
  "deleted_genes",
  "overexpressed_genes",
  "perturbation_on",
];
const ALWAYS_SHOWN = STANDARD_COLUMNS.slice(0, 3);

/**
 * The rows keep the matrix's order, which is the order of the spreadsheet that a block is pasted from. `withTimes` adds
 * empty columns for a time course.
 */
export function sheetOf(samples: readonly string[], given: Record<string, readonly string[]>, withTimes = true): Sheet {
  const empty = withTimes ? ALWAYS_SHOWN : Object.keys(given).length > 0 ? [] : ["condition"];
  const standard = STANDARD_COLUMNS.filter((name) => Object.hasOwn(given, name) || empty.includes(name));
  const cellsOf = (row: number) => Object.entries(given).map(([name, cells]) => [name, cells[row]]);
  return {
    columns: [...new Set([...standard, ...Object.keys(given)])],
    rows: samples.map((sample, row) => ({ sample, cells: Object.fromEntries(cellsOf(row)) })),
  };
}

/** Rows of cells, as a spreadsheet copies them. */
export const blockOf = (text: string) =>
  text
    .replace(/[\r\n]+$/, "")
    .split(/\r\n?|\n/)
    .map((line) => line.split("\t"));

/** Puts a block with its corner at a cell. A block that does not fit is refused whole. */
export function withCells(sheet: Sheet, top: number, left: number, block: string[][]): Sheet {
  const room = { rows: sheet.rows.length - top, columns: sheet.columns.length - left };
  const width = Math.max(...block.map((cells) => cells.length));
  if (block.length > room.rows) {
    const from = sheet.rows[top]?.sample;
    throw new Error(
      `Nothing was pasted: the block has ${plural(block.length, "row")}, and there is room for ${room.rows} from ${from} down. Leave out its headings, or copy it with the samples' names as its first column.`,
    );
  }
  if (width > room.columns) {
    throw new Error(
      `Nothing was pasted: the block has ${plural(width, "column")}, and there is room for ${room.columns}. Add a column first.`,
    );
  }
  const columns = sheet.columns.slice(left);
  return { ...sheet, rows: sheet.rows.map((row, index) => filled(row, columns, block[index - top])) };
}

/** A block whose first column names samples goes to those samples, in any order, and may have headings. */
export function withPasted(sheet: Sheet, top: number, left: number, block: string[][]): Sheet {
  const samples = new Set(sheet.rows.map((row) => row.sample));
  const isNamed = (cells: string[]) => samples.has(cells[0]?.trim() ?? "");
  // Where samples are numbered, a column of times could pass for their names.
  const named = block.filter((cells) => cells.length > 1 && isNamed(cells) && Number.isNaN(Number(cells[0])));
  if (2 * named.length < block.length) return withCells(sheet, top, left, block);

  const [first = [], ...rest] = block;
  // A lost library may come first. Its row then shares labels with the others, as headings do not.
  const isRow = isNamed(first) || rest.some((cells) => cells.some((cell, index) => cell && cell === first[index]));
  const rows = isRow ? block : rest;
  const names = rows.map((cells) => cells[0]?.trim() ?? "");
  const repeated = names.filter((name, index) => name && names.indexOf(name) !== index);
  if (repeated.length > 0) throw new Error(`Nothing was pasted: these samples are repeated: ${list(repeated, 4)}.`);
  const lost = names.filter((name) => name && !samples.has(name));
  const bySample = new Map(rows.map((cells, index) => [names[index], cells.slice(1)]));
  const ordered = sheet.rows.map((row) => bySample.get(row.sample) ?? []);
  if (rows === block) return { ...withCells(sheet, 0, left, ordered), lost };

  const spelled = (heading: string) => sheet.columns.find((name) => name.toLowerCase() === heading.toLowerCase());
  const headings = first.slice(1).map((cell, index) => spelled(cell.trim()) ?? (cell.trim() || `column ${index + 2}`));
  return {
    columns: [...new Set([...sheet.columns, ...headings])],
    rows: sheet.rows.map((row, index) => filled(row, headings, ordered[index])),
    lost,
  };
}

/** Two samples take each other's cells. */
export function withExchanged(sheet: Sheet, names: string[]): Sheet {
  const [first, second] = names.map((name) => sheet.rows.find((row) => row.sample === name));
  const other = new Map([
    [first, second],
    [second, first],
  ]);
  return { ...sheet, rows: sheet.rows.map((row) => ({ ...row, cells: (other.get(row) ?? row).cells })) };
}

/** A name that the sheet has already, in any letter case, adds nothing. */
export function withColumn(sheet: Sheet, typed: string): Sheet {
  const name = typed.trim().replace(/\s+/g, " ");
  const isThere = sheet.columns.some((column) => column.toLowerCase() === name.toLowerCase());
  if (!name || isThere) throw new Error(name ? `There is a column ${name} already.` : "Give the column a name.");
  return { ...sheet, columns: [...sheet.columns, name] };
}

const filled = (row: Sheet["rows"][number], columns: string[], cells: string[] = []) => ({
  ...row,
  cells: { ...row.cells, ...Object.fromEntries(cells.map((cell, index) => [columns[index], cell])) },
});

/** As TSV. A column that was only offered and never filled is left out. */
export function sheetText({ columns, rows }: Sheet): string {
  const used = columns.filter((column) => rows.some((row) => Object.hasOwn(row.cells, column)));
  const quoted = (cell: string) => (/["\t\r\n]|^#/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [
    [used.includes("sample") ? "sample name" : "sample", ...used],
    ...rows.map(({ sample, cells }) => [sample, ...used.map((column) => cells[column] ?? "")]),
  ];
  return lines.map((line) => `${line.map(quoted).join("\t")}\n`).join("");
}
