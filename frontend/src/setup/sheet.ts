/** A sample sheet as it is edited in the browser. */

export interface Sheet {
  columns: string[];
  rows: { sample: string; cells: Record<string, string> }[];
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

interface Sample {
  name: string;
  series: string | null;
  time: number | null;
  columns: Record<string, string>;
}

const natural = new Intl.Collator("en", { numeric: true }).compare;

/** Each series in order of time, and then the samples that are in none. */
const inDesignOrder = (a: Sample, b: Sample) =>
  Number(a.series === null) - Number(b.series === null) ||
  natural(a.series ?? "", b.series ?? "") ||
  (a.time ?? 0) - (b.time ?? 0) ||
  natural(a.name, b.name);

export function sheetOf(samples: readonly Sample[]): Sheet {
  const given = Object.keys(samples[0]?.columns ?? {});
  const standard = STANDARD_COLUMNS.filter((name) => given.includes(name) || ALWAYS_SHOWN.includes(name));
  return {
    columns: [...new Set([...standard, ...given])],
    rows: samples.toSorted(inDesignOrder).map(({ name, columns }) => ({ sample: name, cells: columns })),
  };
}

/** Puts a block of cells, as a spreadsheet copies it, with its corner at a cell. What does not fit is left out. */
export function withCells(sheet: Sheet, top: number, left: number, text: string): Sheet {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const rows = sheet.rows.map((row, index) => {
    const block = index >= top ? lines[index - top]?.split("\t") : undefined;
    if (!block) return row;
    const cells = sheet.columns.slice(left, left + block.length).map((column, offset) => [column, block[offset]]);
    return { ...row, cells: { ...row.cells, ...Object.fromEntries(cells) } };
  });
  return { ...sheet, rows };
}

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
