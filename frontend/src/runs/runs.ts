import { answer, api, type Schema } from "~/api/client";
import type { Item } from "~/projects/items";

export type Run = Schema<"RunView">;

const pathOf = (id: string) => ({ path: { run_id: id } });

export const isUnfinished = ({ state }: Pick<Run, "state">) => state === "queued" || state === "running";

/** With `wait`, the answer comes the moment that the run ends, or after that many seconds. */
export const getRun = (id: string, wait = 0, signal?: AbortSignal) =>
  answer(api.GET("/api/v1/runs/{run_id}", { params: { ...pathOf(id), query: { wait } }, signal }));

export const cancelRun = (id: string) => answer(api.POST("/api/v1/runs/{run_id}/cancel", { params: pathOf(id) }));

/** Its network if it has one. `reference` is a dataset to evaluate that against. */
export const runAddress = ({ id, network }: Run, reference?: string) =>
  (network ? `/networks/${network}` : `/runs/${id}`) + (reference ? `#reference=${reference}` : "");

export const runItem = ({ id, name, project, tags }: Run): Item => ({
  noun: "run",
  run: id,
  name,
  project,
  tags,
  loss: "Its network, saved views and links go with it. Its files stay.",
  save: (body) => answer(api.PATCH("/api/v1/runs/{run_id}", { params: pathOf(id), body })),
  remove: () => answer(api.DELETE("/api/v1/runs/{run_id}", { params: pathOf(id) })),
});
