import { expect, test } from "vitest";
import { bundles } from "./bundles";

const grouped = (...names: string[]) =>
  bundles(names.map((name) => ({ name }))).map(({ name, files }) => `${name}:${files.length}`);

test("the three files of a 10x matrix become one, and the others stay apart", () => {
  expect(grouped("matrix.mtx.gz", "tfs.txt", "features.tsv.gz", "barcodes.tsv.gz")).toEqual([
    "10x matrix.zip:3",
    "tfs.txt:1",
  ]);
});

test("each 10x matrix is told by its folder or its prefix", () => {
  const parts = ["matrix.mtx", "genes.tsv", "barcodes.tsv"];
  const names = ["outs/raw/", "GSM1_"].flatMap((start) => parts.map((part) => start + part));
  expect(grouped(...names, "outs/.DS_Store")).toEqual(["outs_raw.zip:3", "GSM1.zip:3"]);
});

test("tables that only share a 10x name are not packed", () => {
  expect(grouped("genes.tsv", "barcodes.tsv")).toEqual(["genes.tsv:1", "barcodes.tsv:1"]);
});

test("a quantifier's results are packed without its logs", () => {
  const names = ["a", "b"].flatMap((sample) => [`salmon/${sample}/quant.sf`, `salmon/${sample}/logs/run.log`]);
  expect(grouped(...names, "salmon/samples.csv")).toEqual(["salmon.zip:2", "samples.csv:1"]);
});

test("a small folder holds separate inputs, and a large one a file for each sample", () => {
  expect(grouped("study/counts.tsv", "study/tfs.txt")).toEqual(["counts.tsv:1", "tfs.txt:1"]);
  expect(grouped(...Array.from({ length: 12 }, (_, i) => `htseq/s${i}.txt`))).toEqual(["htseq.zip:12"]);
});
