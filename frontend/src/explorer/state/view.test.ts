import { expect, test } from "vitest";
import { History } from "./history";
import { differsFrom, restored, viewState, viewStyle } from "./saved";
import { COLUMN, openingView, readView, type View, writeView } from "./view";

const opening = openingView({ selected: true });
const through = (view: View) => readView(new URLSearchParams(writeView(view, opening).toString()), opening);

test("the opening view has an empty address", () => {
  expect(writeView(opening, opening).size).toBe(0);
});

test.each<Partial<View>>([
  { genes: ["a&b=c", "1,2", "#%+ x", "NA"], hidden: ["0012"] },
  { filter: {} },
  { filter: { top: 20, max_q: 1e-6, min_score: 0, methods: ["ggm", "pmi"] } },
  { focus: ["lexA"], neighbours: 50, layout: "rings", colour: `${COLUMN}log2 FC`, resolution: 0.5 },
])("an address gives back its view: %j", (changes) => {
  expect(through({ ...opening, ...changes })).toEqual({ ...opening, ...changes });
});

test("what an address garbles is left at its default", () => {
  const view = readView(new URLSearchParams("layout=spiral&overview=1e99&filter=own&max_q=x&top=7"), opening);
  expect(view).toEqual({ ...opening, filter: { top: 7 } });
});

test("a saved view brings back its places, and only the uploaded columns that it shows", () => {
  const view = { ...opening, genes: ["b"], table: "file", colour: `${COLUMN}fold` };
  const positions = new Map([["gene:b", { x: 3, y: 4 }]]);
  const column = (name: string) => ({ name, kind: "number" as const, numbers: [1, 2, -3, 4], labels: null });
  const table = { genes: ["a", "b", "c", "d"], columns: [column("fold"), column("private")] };
  const node = { id: "gene:b", label: "b", shape: "ellipse" as const, size: 1, fill: "#ff0000", prominent: false };
  const scene = { nodes: [node], edges: [], groups: [], legend: [] };
  const state = { ...viewState(view, scene, positions), style: viewStyle(view, opening, ["b"], table) };
  expect(state.colours).toEqual({ b: "#ff0000" });
  expect(restored(JSON.parse(JSON.stringify({ id: "7", name: "Figure", state })), opening)).toEqual({
    name: "Figure",
    view: { ...view, saved: "7" },
    arrangement: { positions, pinned: true },
    table: { genes: table.genes, columns: [column("fold")] },
  });
});

test("of a table too large to send, a view keeps the drawn genes and the ends of the scale", () => {
  const numbers = Array.from({ length: 40_000 }, (_, row) => row);
  const table = {
    genes: numbers.map(String),
    columns: [{ name: "fold", kind: "number" as const, numbers, labels: null }],
  };
  const style = viewStyle({ ...opening, table: "file", colour: `${COLUMN}fold` }, opening, ["7"], table);
  expect(style.table?.genes).toEqual(["0", "7", "39999"]);
});

test("a view is changed by its style or a gene's place, and not by another section's choice", () => {
  const at = (x: number) => ({ positions: new Map([["gene:b", { x, y: 0 }]]), pinned: true });
  const saved = { name: "Figure", view: opening, arrangement: at(1) };
  expect(differsFrom(saved, { ...opening, reference: "file" }, at(1))).toBe(false);
  expect(differsFrom(saved, { ...opening, labels: "none" }, at(1))).toBe(true);
  expect(differsFrom(saved, opening, at(2))).toBe(true);
});

test("one gesture is undone at once, and a new step ends redo", () => {
  const history = new History("start");
  history.step("near", "slider");
  history.step("far", "slider");
  history.undo();
  expect([history.present, history.canUndo]).toEqual(["start", false]);
  history.redo();
  expect(history.present).toBe("far");
  history.undo();
  history.step("other");
  expect(history.canRedo).toBe(false);
});
