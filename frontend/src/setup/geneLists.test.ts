import { expect, test } from "vitest";
import { listRoleOf, listsText } from "./geneLists";

test("pasted lists become columns, however their names are separated", () => {
  expect(listsText({ expression: "A, B;C\r\n", down: "D", background: "" }, false)).toBe("up\tdown\nA\tD\nB\t\nC\t\n");
  expect(listsText({ expression: '"A" B', down: " ", background: "" }, false)).toBe("genes\nA\nB\n");
  expect(listsText({ expression: "A", down: "", background: "" }, true)).toBe("up\nA\n");
});

test("a knockdown's genes are not taken for those that went down", () => {
  const files = ["knockdown_hits.txt", "ko_DOWN.txt", "background.txt"];
  expect(files.map(listRoleOf)).toEqual(["expression", "down", "background"]);
});
