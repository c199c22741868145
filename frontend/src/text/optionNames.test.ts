import { expect, test } from "vitest";
import { withOptionLabels } from "./optionNames";

test("options go by their labels", () => {
  expect(withOptionLabels("Set the option 'id_column' or 'orientation'.")).toBe(
    "Set the option “Column of names” or “Each row of the file is”.",
  );
  expect(withOptionLabels("Set remove_batch=batch, or raise max_edges.")).toBe(
    "Set “Remove batches” to batch, or raise “Edges to keep”.",
  );
});

test("plain words and the user's names stay", () => {
  const message = "The sheet's column 'max_cells' has no layer, and 'orientation' is empty.";
  expect(withOptionLabels(message)).toBe(message);
});

test("no flag of the command line reaches a page", () => {
  expect(withOptionLabels("Set blocks to none (--blocks none). Or leave out --signatures and --id-map.")).toBe(
    "Set blocks to none. Or leave out “Signatures” and “Identifier map”.",
  );
  expect(withOptionLabels("The column '--by' has a--b.")).toBe("The column '--by' has a--b.");
});
