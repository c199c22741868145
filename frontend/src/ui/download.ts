const KEEP_MILLISECONDS = 60_000;

/** Saves these bytes, or the file at this address. */
export function download(name: string, content: Blob | string): void {
  const link = document.createElement("a");
  link.href = typeof content === "string" ? content : URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MILLISECONDS);
}

export const fileName = (title: string, extension: string) =>
  `${title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "regloom"}.${extension}`;

export type Value = string | number | boolean | null | undefined;

/** TSV by the server's rules: text that a spreadsheet would run as a formula gains an apostrophe. */
export function tsv(rows: readonly (readonly Value[])[]): string {
  function cell(value: Value) {
    if (typeof value !== "string") return String(value ?? "");
    const text = /^'*[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return rows.map((row) => `${row.map(cell).join("\t")}\n`).join("");
}
