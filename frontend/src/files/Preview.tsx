import type { Dataset } from "~/api/uploads";
import { count, list, number, plural } from "~/text/format";
import { type Column, Table } from "~/ui/Table";

const SHOWN = 6;
const LONGEST_HEADER = 28;

function grid({ preview, table }: Dataset): { headers: string[]; rows: string[][] } {
  if (!preview) return { headers: table?.columns ?? [], rows: table?.rows ?? [] };
  return {
    headers: ["Gene", ...preview.samples],
    rows: preview.genes.map((gene, row) => [gene, ...(preview.values[row] ?? []).map((value) => number(value, 4))]),
  };
}

/** The first rows of a file as it was understood. A matrix is shown with genes in rows, however it was written. */
export function Preview({ file }: { file: Dataset }) {
  const { headers, rows } = grid(file);
  const cut = (text = "") => (
    <span class="cut" title={text}>
      {text}
    </span>
  );
  const columns = headers.map(
    (header, index): Column<string[]> => ({
      key: String(index),
      header: header.length > LONGEST_HEADER ? `${header.slice(0, 10)}…${header.slice(-17)}` : header || "(unnamed)",
      help: header,
      numeric: Boolean(file.preview) && index > 0,
      cell: (row) => cut(row[index]),
    }),
  );
  const remarks = [
    rows.length > SHOWN && "Only the start is shown.",
    file.format && `Format: ${file.format}.`,
    file.kind === "expression" && `${file.missing ? plural(file.missing, "value") : "No value"} missing.`,
    file.kind === "ppi" && `${plural(file.rows ?? 0, "row")}, ${count(file.proteins)} proteins.`,
    file.identifiers?.length && `Identifiers: ${list(file.identifiers)}.`,
    file.kind === "expression" && file.annotations?.length && `Sample columns: ${list(file.annotations)}.`,
  ];
  return (
    <div class="stack tight preview">
      <Table label={`The start of ${file.name}`} columns={columns} rows={rows.slice(0, SHOWN)} />
      <p class="hint wraps">{remarks.filter(Boolean).join(" ")}</p>
    </div>
  );
}
