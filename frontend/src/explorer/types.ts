/** Short names for the API's types. */

import type { Schema } from "~/api/client";
import type { paths } from "~/api/schema";

type Route = "/api/v1/networks/{network_id}";

/** The query string of one of a network's routes. */
export type Query<Ending extends string> = `${Route}${Ending}` extends keyof paths
  ? paths[`${Route}${Ending}`] extends { get: { parameters: { query?: infer Parameters } } }
    ? NonNullable<Parameters>
    : never
  : never;

export type Filter = Pick<
  Schema<"EdgeFilter-Input">,
  | "selected"
  | "top"
  | "min_score"
  | "max_q"
  | "min_stability"
  | "sign"
  | "methods"
  | "min_methods"
  | "flags"
  | "without"
  | "include"
  | "support"
>;

export type Summary = Schema<"NetworkDetail">;
export type Edge = Schema<"Edge">;
export type Gene = Schema<"Gene">;
export type GeneName = Schema<"GeneName">;
export type Complex = Schema<"Complex">;
export type Counts = Schema<"EdgeCounts">;
export type GeneTable = Pick<Schema<"MatchedTable">, "genes" | "columns">;
export type Subgraph = Schema<"Subgraph">;
export type SubgraphRequest = Schema<"SubgraphRequest">;
export type ViewState = Schema<"ViewState-Input">;
export type Analysis = Schema<"AnalysisStatus">;
export type AnalysisResult = NonNullable<Analysis["result"]>;
export type AnalysisRequest = paths[`${Route}/analyses`]["post"]["requestBody"]["content"]["application/json"];
export type Centrality = Schema<"Centrality">;
export type CloseGene = Schema<"CloseGene">;
export type Degrees = Schema<"Degrees">;
export type Enriched = Schema<"Enriched">;
export type Evaluation = Schema<"Evaluation">;
export type Module = Schema<"Module">;
export type Motif = Schema<"Motif">;
export type Regulator = Schema<"Regulator">;
export type Scope = Schema<"AnalysedEdges">;
