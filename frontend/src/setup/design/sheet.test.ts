import { expect, test } from "vitest";
import { blockOf, sheetOf, sheetText, withCells, withColumn, withPasted } from "./sheet";

const names = ["d", "c", "a", "b"];
const sheet = sheetOf(names, { note: names });
const pasted = (top: number, left: number, text: string) => sheetText(withPasted(sheet, top, left, blockOf(text)));

test("samples keep the matrix's order, under the design's columns", () => {
  expect(sheet.rows.map((row) => row.sample)).toEqual(names);
  expect(sheet.columns).toEqual(["series", "time", "condition", "note"]);
});

test("a pasted block fills from its corner", () => {
  expect(pasted(2, 2, "wt\tx\r\nko\ty\r\n")).toBe("sample\tcondition\tnote\nd\t\td\nc\t\tc\na\twt\tx\nb\tko\ty\n");
});

test("a block that does not fit is refused", () => {
  expect(() => pasted(2, 2, "wt\nko\nbeyond")).toThrow("3 rows, and there is room for 2 from a down");
  expect(() => pasted(0, 2, "wt\tx\tlost")).toThrow("3 columns, and there is room for 2");
});

test("a block that names its samples goes to them, under its own headings", () => {
  expect(pasted(1, 2, "a\twt\nd\tko")).toBe("sample\tcondition\tnote\nd\tko\td\nc\t\tc\na\twt\ta\nb\t\tb\n");
  expect(pasted(0, 0, "id\tTime\tdonor\nb\t1h\tx\nc\t2h\ty")).toBe(
    "sample\ttime\tnote\tdonor\nd\t\td\t\nc\t2h\tc\ty\na\t\ta\t\nb\t1h\tb\tx\n",
  );
  expect(() => pasted(0, 2, "a\twt\nb\twt\na\tko")).toThrow("repeated: a");
});

test("a lost library is named and passed over, wherever its row is", () => {
  for (const text of ["a\twt\nb\tko\nz\tko", "z\tko\na\twt\nb\tko", "id\tcondition\nz\tko\na\twt\nb\tko"]) {
    const after = withPasted(sheet, 0, 2, blockOf(text));
    expect([after.lost, after.rows.map((row) => row.cells.condition)]).toEqual([
      ["z"],
      [undefined, undefined, "wt", "ko"],
    ]);
  }
});

test("a column takes any new name", () => {
  expect(withColumn(sheet, " Spender  Nr. ").columns.at(-1)).toBe("Spender Nr.");
  expect(() => withColumn(sheet, "Note")).toThrow("already");
});

test("a cell can be emptied, and quotes stay text", () => {
  const edited = withCells(withCells(sheet, 0, 3, [[""]]), 1, 3, [['say "a"']]);
  expect(sheetText(edited).split("\n").slice(1, 3)).toEqual(["d\t", 'c\t"say ""a"""']);
});
