import { expect, test } from "vitest";
import { levelOrder } from "./levels";

test("the control comes first, and numbers in names count", () => {
  expect(levelOrder(["12 h", "", "2 h", "mock"], ["mock"])).toEqual([3, 2, 0, 1]);
});
