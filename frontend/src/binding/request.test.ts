import { expect, test } from "vitest";
import type { Kind } from "~/api/uploads";
import { guessRegulator, inputsOf, obstacle, wayOf } from "./request";

const given = (...kinds: Kind[]) =>
  kinds.map((kind, place) => ({ id: `d${place}`, kind, name: kind, regulator: "AR" }));

test("the kinds of file decide what is done", () => {
  expect(wayOf(given("motifs", "sequences"), false)).toBe("promoters");
  expect(wayOf(given("motifs", "sequences", "annotation"), false)).toBe("genome");
  expect(wayOf(given("motifs", "sequences", "annotation"), true)).toBe("promoters");
  expect(wayOf(given("motifs", "sequences", "annotation", "peaks"), false)).toBe("regions");
  expect(wayOf(given("peaks", "annotation"), false)).toBe("peaks");
});

test("files of one regulator are replicates", () => {
  expect(inputsOf(given("peaks", "peaks", "annotation"), "peaks")).toEqual({
    annotation: "d2",
    peaks: { AR: ["d0", "d1"] },
  });
});

test("no file is left unused in silence", () => {
  expect(obstacle(given("peaks", "annotation"), "peaks")).toBeUndefined();
  expect(obstacle(given("peaks"), "peaks")).toMatch(/annotation/);
  expect(obstacle(given("peaks", "annotation", "annotation"), "peaks")).toMatch(/Only one annotation/);
  expect(obstacle(given("peaks", "annotation", "expression"), "peaks")).toMatch(/no part/);
});

test("a regulator is guessed from its file's name", () => {
  expect(guessRegulator("GSM2390643_NKX2-5_rep1.narrowPeak.gz")).toBe("NKX2-5");
  expect(guessRegulator("peaks.bed")).toBe("");
});
