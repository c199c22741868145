import { expect, test } from "vitest";
import { sheetOf, sheetText, withCells } from "./sheet";

const sample = (name: string, series: string | null, time: number | null) => ({
  name,
  series,
  time,
  columns: { note: name },
});
const sheet = sheetOf([sample("d", null, null), sample("c", "C10", 0), sample("a", "C2", 60), sample("b", "C2", 5)]);

test("samples are listed by series and time, under the design's columns", () => {
  expect(sheet.rows.map((row) => row.sample)).toEqual(["b", "a", "c", "d"]);
  expect(sheet.columns).toEqual(["series", "time", "condition", "note"]);
});

test("a pasted block fills from its corner and stops at the sheet's edge", () => {
  const edited = withCells(sheet, 2, 2, "wt\tx\tlost\r\nko\ty\r\nbeyond\r\n");
  expect(sheetText(edited)).toBe("sample\tcondition\tnote\nb\t\tb\na\t\ta\nc\twt\tx\nd\tko\ty\n");
});

test("a cell can be emptied, and quotes stay text", () => {
  const edited = withCells(withCells(sheet, 0, 3, ""), 1, 3, 'say "a"');
  expect(sheetText(edited).split("\n").slice(1, 3)).toEqual(["b\t", 'a\t"say ""a"""']);
});
