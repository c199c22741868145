/** What the explorer shows, and how that is written in the address. */

import { LAYOUTS, type LayoutName } from "../layout/arrangement";
import type { Filter } from "../types";

export interface View {
  filter: Filter;
  /** Genes chosen one by one. With none here or in `focus`, the view is the overview. */
  genes: string[];
  /** Genes drawn with their best neighbours, which follow the filter. */
  focus: string[];
  hidden: string[];
  /** The size of the overview, in genes. */
  overview: number;
  neighbours: number;
  layout: LayoutName;
  /** "role", "module", "degree", FOLD_CHANGES, or a column of the uploaded table after COLUMN. */
  colour: string;
  /** "degree", "same", or a column likewise. */
  size: string;
  /** Whether to draw every edge among chosen genes, however crowded. */
  edges: "best" | "all";
  labels: "all" | "regulators" | "none";
  /** The dataset that holds the uploaded table. */
  table: string;
  /** Likewise the gene sets, the known network to score against, and the network to compare with. */
  sets: string;
  reference: string;
  /** The edges that the scoring leaves out. */
  exclude: string;
  other: string;
  /** Higher gives more and smaller modules. */
  resolution: number;
  /** The saved view that the genes' places come from. */
  saved: string;
  /** What the Activity section shows. */
  contrast: string;
  regulator: string;
}

export const COLUMN = "column:";
/** The first contrast of a run that has fold changes of its own. */
export const FOLD_CHANGES = "fold-changes";
/** The most that the server draws. */
export const MOST_GENES = 5000;

export const openingView = (filter: Filter, colour = "role"): View => ({
  filter: normalised(filter),
  genes: [],
  focus: [],
  hidden: [],
  overview: 60,
  neighbours: 25,
  layout: "force",
  colour,
  size: "degree",
  edges: "best",
  labels: "all",
  table: "",
  sets: "",
  reference: "",
  exclude: "",
  other: "",
  resolution: 1,
  saved: "",
  contrast: "",
  regulator: "",
});

export const isOverview = (view: View) => view.genes.length + view.focus.length === 0;

type Reader<T> = (texts: string[]) => T | undefined;
type Readers<T> = { [Name in keyof T]: Reader<T[Name]> };

const text: Reader<string> = ([first]) => first;
const texts: Reader<string[]> = (all) => all;
const oneOf =
  <T extends string>(...choices: T[]): Reader<T> =>
  ([first]) =>
    choices.find((choice) => choice === first);
const between =
  (low: number, high: number, round = (value: number) => value): Reader<number> =>
  ([first]) =>
    first && Number(first) >= low && Number(first) <= high ? round(Number(first)) : undefined;

const FILTER: Readers<Filter> = {
  selected: ([first]) => (first === "true" ? true : undefined),
  include: texts,
  top: between(1, 1e9, Math.round),
  min_score: between(-1e38, 1e38),
  max_q: between(0, 1),
  min_stability: between(0, 1),
  sign: oneOf("positive", "negative"),
  methods: texts,
  min_methods: between(1, 100, Math.round),
  flags: texts,
  without: texts,
  support: oneOf("supported", "contradicted", "not_seen"),
};

const REST: Readers<Omit<View, "filter">> = {
  genes: texts,
  focus: texts,
  hidden: texts,
  overview: between(2, MOST_GENES, Math.round),
  neighbours: between(1, MOST_GENES, Math.round),
  layout: oneOf(...(Object.keys(LAYOUTS) as LayoutName[])),
  colour: text,
  size: text,
  edges: oneOf("best", "all"),
  labels: oneOf("all", "regulators", "none"),
  table: text,
  sets: text,
  reference: text,
  exclude: text,
  other: text,
  resolution: between(0.05, 20),
  saved: text,
  contrast: text,
  regulator: text,
};

/** What is not understood is left out, so that a damaged link still opens. */
function read<T>(readers: Readers<T>, parameters: URLSearchParams): Partial<T> {
  const entries = Object.entries(readers as Record<string, Reader<unknown>>)
    .filter(([name]) => parameters.has(name))
    .map(([name, reader]) => [name, reader(parameters.getAll(name))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const pairs = (values: object) =>
  Object.entries(values).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, String(each)]));

/** The conditions that are set, in a fixed order, so that equal filters look equal. */
export const normalised = (filter: Filter): Filter => read(FILTER, new URLSearchParams(pairs(filter)));

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Only what differs from the opening view is written. */
export function writeView({ filter, ...rest }: View, opening: View): URLSearchParams {
  const changed = Object.entries(rest).filter(([name, value]) => !same(value, opening[name as keyof View]));
  const conditions = same(filter, opening.filter) ? [] : [["filter", "own"], ...pairs(filter)];
  return new URLSearchParams([...conditions, ...pairs(Object.fromEntries(changed))]);
}

export function readView(parameters: URLSearchParams, opening: View): View {
  const filter = parameters.has("filter") ? read(FILTER, parameters) : opening.filter;
  return { ...opening, ...read(REST, parameters), filter };
}
