import { answer, api, type Schema } from "./client";
import { refusal, unreachable } from "./errors";

export type Dataset = Schema<"DatasetView">;
export type Kind = NonNullable<Dataset["kind"]>;

interface Fields {
  kind?: Kind;
  project?: string;
}

/** Sends a file. It takes XMLHttpRequest, since fetch cannot tell how much has gone. */
export function upload(file: File, fields: Fields, onProgress?: (share: number) => void, signal?: AbortSignal) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  form.append("file", file);
  return new Promise<Dataset>((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", "/api/v1/datasets");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onload = () =>
      request.status === 201 ? resolve(request.response) : reject(refusal(request.status, request.response));
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal?.reason);
    signal?.addEventListener("abort", () => request.abort());
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    request.onloadend = () => removeEventListener("beforeunload", askFirst);
    request.send(form);
  });
}

export const getDataset = (id: string, wait = 0, signal?: AbortSignal) =>
  answer(api.GET("/api/v1/datasets/{dataset_id}", { params: { path: { dataset_id: id }, query: { wait } }, signal }));

/** The dataset once it is ready or has failed. */
export async function whenRead(dataset: Dataset, signal?: AbortSignal): Promise<Dataset> {
  return dataset.state === "reading" ? whenRead(await getDataset(dataset.id, 20, signal), signal) : dataset;
}
