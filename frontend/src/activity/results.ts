/** The tables of an activity run. They never change, so each answer is asked for once. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { answer, api, queryString, type Schema } from "~/api/client";

type Tables = Schema<"ActivityTables">;
export type Contrast = Tables["contrasts"];
export type Score = Tables["activity"];
export type GeneChange = Tables["genes"];
export type Pathway = Tables["pathways"];

/** A text column of the samples, as each sample's place among the levels. */
export interface Grouping {
  name: string;
  levels: readonly string[];
  codes: Float32Array;
}

type Where = Record<string, string | readonly string[]>;

const AT = "/api/v1/networks/{network_id}/tables";
const PAGE_VALUES = 1_000_000;
/** A column of a million cells is 4 MB. */
const MOST_KEPT = 60;

export const namesIn = (cell: string | null) => (cell ? cell.split(",") : []);

export class Results {
  contrasts: Contrast[] = [];
  tables: Schema<"TableInfo">[] = [];
  /** The column of a regulator named `sample`, since the samples' names have that heading. */
  private renamed = "";
  private readonly kept = new Map<string, Promise<unknown>>();

  private constructor(
    readonly id: string,
    readonly record: Schema<"Record">,
  ) {}

  static async load(id: string, record: Schema<"Record">): Promise<Results> {
    const results = new Results(id, record);
    results.tables = await answer(api.GET(AT, { params: { path: { network_id: id } } }));
    results.contrasts = await results.rows("contrasts");
    for (const regulator of results.regulators.filter((name) => name.startsWith("sample_"))) {
      if ((await results.rows("regulons", { regulator }, ["weight"])).length === 0) results.renamed = regulator;
    }
    return results;
  }

  get ofCells(): boolean {
    return this.record.fitted.unit === "cells";
  }

  /** The cells come first, unless the run compared conditions. */
  get opensOnCells(): boolean {
    return this.ofCells && this.contrasts.every(({ kind }) => kind === "marker" || kind === "pseudotime");
  }

  /** Those that have an activity in each sample. A table of differential expression has none. */
  get regulators(): string[] {
    const columns = this.table("per_sample")?.columns.slice(1) ?? [];
    return columns.map(({ name }) => (name === this.renamed ? "sample" : name));
  }

  columnOf(regulator: string): string {
    return regulator === "sample" ? this.renamed : regulator;
  }

  /** The sample column that the run was about, if there is one. */
  get groupColumn(): string {
    return this.record.fitted.group_column ?? "";
  }

  /** The sample columns that can group or colour. */
  get sampleColumns(): Schema<"Column">[] {
    const usable = ({ name, levels, type }: Schema<"Column">) =>
      !/^(sample|embedding_\d)$/.test(name) && (levels ? levels.length > 1 : type === "number");
    return this.table("samples")?.columns.filter(usable) ?? [];
  }

  table(name: string): Schema<"TableInfo"> | undefined {
    return this.tables.find((table) => table.name === name);
  }

  /** The values of a text column, in the order in which they first appear. */
  levels(table: string, column: string): readonly string[] {
    return this.table(table)?.columns.find(({ name }) => name === column)?.levels ?? [];
  }

  has(name: string): boolean {
    return Boolean(this.table(name)?.rows);
  }

  /** Every row that fits, in the table's order. */
  rows<Name extends keyof Tables, Column extends keyof Tables[Name] & string = keyof Tables[Name] & string>(
    table: Name,
    where: Where = {},
    column: readonly Column[] = [],
  ): Promise<Pick<Tables[Name], Column>[]> {
    type Row = Pick<Tables[Name], Column>;
    return this.once([table, where, column], async () => {
      const path = { network_id: this.id, table };
      const limit = Math.floor(PAGE_VALUES / (column.length || this.table(table)?.columns.length || 1));
      const conditions = Object.entries(where).flatMap(([name, values]) =>
        [values].flat().map((each) => `${name}=${each}`),
      );
      let rows: Row[] = [];
      for (let total = this.has(table) ? 1 : 0; rows.length < total; ) {
        const query = { where: conditions, column: [...column], offset: rows.length, limit };
        const page = await answer(api.GET(`${AT}/{table}`, { params: { path, query } }));
        [rows, total] = [rows.concat(page.items as Row[]), page.total];
      }
      return rows;
    });
  }

  /** One whole column. Text comes as codes. */
  values(table: string, column: string): Promise<Float32Array> {
    return this.once([table, column], async () => {
      const params = { path: { network_id: this.id, table }, query: { column } };
      return new Float32Array(await answer(api.GET(`${AT}/{table}/values`, { params, parseAs: "arrayBuffer" })));
    });
  }

  async grouping(name: string): Promise<Grouping | undefined> {
    const levels = this.table("samples")?.columns.find((column) => column.name === name)?.levels;
    return levels ? { name, levels, codes: await this.values("samples", name) } : undefined;
  }

  address(ending: string, query = {}): string {
    return `/api/v1/networks/${encodeURIComponent(this.id)}${ending}?${queryString(query)}`;
  }

  private once<T>(request: unknown, ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(request);
    const answered = (this.kept.get(key) as Promise<T> | undefined) ?? ask();
    // A Map keeps its order, so the first key is the one that has gone unused for longest.
    this.kept.delete(key);
    this.kept.set(key, answered);
    if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value as string);
    answered.catch(() => this.kept.delete(key));
    return answered;
  }
}

export const ResultsContext = createContext<Results | undefined>(undefined);

export const useResults = () => useContext(ResultsContext) as Results;
