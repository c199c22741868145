import { answer, api } from "~/api/client";
import type { Dataset } from "~/api/uploads";
import type { Item } from "~/projects/items";

export const deleteDataset = (id: string) =>
  answer(api.DELETE("/api/v1/datasets/{dataset_id}", { params: { path: { dataset_id: id } } }));

export const fileItem = ({ id, name, project, tags }: Dataset): Item => ({
  noun: "file",
  name,
  project,
  tags,
  loss: "Runs that used it keep their results and their copy of it.",
  save: (body) => answer(api.PATCH("/api/v1/datasets/{dataset_id}", { params: { path: { dataset_id: id } }, body })),
  remove: () => deleteDataset(id),
});
