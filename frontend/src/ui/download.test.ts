import { expect, test } from "vitest";
import { tsv } from "./download";

test("a download keeps names as text and numbers as numbers", () => {
  expect(tsv([["=1+1", -2.5, null, true, 'a\t"b"']])).toBe('\'=1+1\t-2.5\t\ttrue\t"a\t""b"""\n');
});
