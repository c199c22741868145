/** Everything that the explorer asks the server about one network. */

import { answer, api, queryString, type Schema } from "~/api/client";
import type { AnalysisRequest, Query, SubgraphRequest, ViewState } from "./types";

const AT = "/api/v1/networks/{network_id}";
/** The server's limits: on a network's saved views, and on the rows of a page. */
const MOST_VIEWS = 200;
const LONGEST_PAGE = 10_000;

/** Every row of a paged list. */
export async function allPages<Row>(
  load: (page: { offset: number; limit: number }) => Promise<{ items: Row[]; total: number }>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let total = 1; rows.length < total; ) {
    const page = await load({ offset: rows.length, limit: LONGEST_PAGE });
    rows.push(...page.items);
    total = page.total;
  }
  return rows;
}

export type Questions = ReturnType<typeof questions>;

export function questions(network_id: string) {
  const path = { network_id };
  const asking = <T>(query: T, signal?: AbortSignal) => ({ params: { path, query }, signal });
  const sending = <T>(body: T, signal?: AbortSignal) => ({ params: { path }, body, signal });
  const address = (ending: string, query = {}) =>
    `/api/v1/networks/${encodeURIComponent(network_id)}${ending}?${queryString(query)}`;
  const asFile = { parseAs: "blob" } as const;

  return {
    summary: (signal?: AbortSignal) => answer(api.GET(AT, { params: { path }, signal })),
    counts: (query: Query<"/counts">, signal?: AbortSignal) => answer(api.GET(`${AT}/counts`, asking(query, signal))),
    edges: (query: Query<"/edges">, signal?: AbortSignal) => answer(api.GET(`${AT}/edges`, asking(query, signal))),
    genes: (query: Query<"/genes">, signal?: AbortSignal) => answer(api.GET(`${AT}/genes`, asking(query, signal))),
    edge: (rank: number, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/edges/{rank}`, { params: { path: { network_id, rank } }, signal })),
    gene: (query: Query<"/gene">, signal?: AbortSignal) => answer(api.GET(`${AT}/gene`, asking(query, signal))),
    search: (q: string, signal?: AbortSignal) => answer(api.GET(`${AT}/search`, asking({ q, limit: 8 }, signal))),
    match: (text: string, signal?: AbortSignal) => answer(api.POST(`${AT}/match`, sending({ text }, signal))),
    subgraph: (body: SubgraphRequest, signal?: AbortSignal) =>
      answer(api.POST(`${AT}/subgraph`, sending(body, signal))),
    paths: (query: Query<"/paths">, signal?: AbortSignal) => answer(api.GET(`${AT}/paths`, asking(query, signal))),
    geneTable: (dataset: string, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/gene-table`, asking({ dataset }, signal))),

    foldChanges: (column: string[], signal?: AbortSignal) =>
      answer(api.GET(`${AT}/fold-changes`, asking({ column }, signal))),

    regulators: (query: Query<"/regulators">, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/regulators`, asking(query, signal))),
    degrees: (query: Query<"/degrees">, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/degrees`, asking(query, signal))),
    closeness: (body: Schema<"ClosenessRequest">, signal?: AbortSignal) =>
      answer(api.POST(`${AT}/closeness`, sending(body, signal))),
    evaluation: (query: Query<"/evaluation">, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/evaluation`, asking(query, signal))),
    comparison: (query: Query<"/comparison">, signal?: AbortSignal) =>
      answer(api.GET(`${AT}/comparison`, asking(query, signal))),
    trajectories: (gene: string[], signal?: AbortSignal) =>
      answer(api.GET(`${AT}/trajectories`, asking({ gene }, signal))),
    whatIf: (body: Schema<"Clamp">, signal?: AbortSignal) => answer(api.POST(`${AT}/what-if`, sending(body, signal))),

    analyse: (body: AnalysisRequest, signal?: AbortSignal) => answer(api.POST(`${AT}/analyses`, sending(body, signal))),
    analysis: (analysis_id: string, signal?: AbortSignal) =>
      answer(
        api.GET("/api/v1/analyses/{analysis_id}", { params: { path: { analysis_id }, query: { wait: 1 } }, signal }),
      ),
    analysisAddress: (id: string) => `/api/v1/analyses/${id}/export?${queryString({})}`,
    cancel: (analysis_id: string) =>
      answer(api.POST("/api/v1/analyses/{analysis_id}/cancel", { params: { path: { analysis_id } } })),
    orient: (run_id: string, genes: string[], name: string) =>
      answer(
        api.POST("/api/v1/runs/{run_id}/clone", {
          params: { path: { run_id } },
          body: { method: "bayes", settings: { genes }, name },
        }),
      ),

    views: (signal?: AbortSignal) => answer(api.GET(`${AT}/views`, asking({ limit: MOST_VIEWS }, signal))),
    view: (view_id: string) => answer(api.GET("/api/v1/views/{view_id}", { params: { path: { view_id } } })),
    saveView: (body: Schema<"ViewRequest">, view_id?: string) =>
      answer(
        view_id
          ? api.PUT("/api/v1/views/{view_id}", { params: { path: { view_id } }, body })
          : api.POST(`${AT}/views`, sending(body)),
      ),
    deleteView: (view_id: string) => answer(api.DELETE("/api/v1/views/{view_id}", { params: { path: { view_id } } })),

    methods: (signal?: AbortSignal) => answer(api.GET(`${AT}/methods`, { params: { path }, signal })),
    exportView: (body: Schema<"ExportRequest">, signal?: AbortSignal) =>
      answer(api.POST(`${AT}/export`, { ...sending(body, signal), ...asFile })),
    report: (body: ViewState, gene_sets?: string, signal?: AbortSignal) =>
      answer(api.POST(`${AT}/report`, { ...asking({ gene_sets }, signal), body, ...asFile })),
    exportAddress: (query: Query<"/export">) => address("/export", query),
    comparisonAddress: (query: Query<"/comparison/export">) => address("/comparison/export", query),
    trajectoriesAddress: () => address("/trajectories/export"),
  };
}
