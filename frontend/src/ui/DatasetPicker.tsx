import { useState } from "preact/hooks";
import { answer, api, type Schema } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { upload, whenRead } from "~/api/uploads";
import { Select } from "./Field";
import { FileDrop } from "./FileDrop";
import { ErrorNotice } from "./Notice";
import { Progress } from "./States";
import "./controls.css";

const MOST_LISTED = 200;

interface Props {
  label: string;
  hint?: string;
  kind: NonNullable<Schema<"DatasetView">["kind"]>;
  /** A dataset's id, or nothing. */
  value: string;
  onChange: (value: string) => void;
  /** Where an upload goes. */
  project: string;
  canUpload: boolean;
}

/** Chooses among the datasets of one kind, or uploads another and chooses that once it has been read. */
export function DatasetPicker({ label, hint, kind, value, onChange, project, canUpload }: Props) {
  const listed = useResource(
    (signal) => answer(api.GET("/api/v1/datasets", { params: { query: { kind, limit: MOST_LISTED } }, signal })),
    kind,
  );
  const [sent, setSent] = useState<number>();
  const add = useAction(async (file: File) => {
    const dataset = await whenRead(await upload(file, { kind, project }, setSent));
    if (dataset.error) throw new Error(dataset.error);
    listed.reload();
    onChange(dataset.id);
  });
  const ready = listed.data?.items.filter(({ state }) => state === "ready") ?? [];
  const options = [{ value: "", label: "None" }, ...ready.map(({ id, name }) => ({ value: id, label: name }))];
  return (
    <div class="stack tight">
      <div class="dataset-picker">
        <Select label={label} options={options} value={value} onChange={onChange} />
        {canUpload && (
          <FileDrop label={`Upload: ${label}`} disabled={add.busy} onFile={add.run}>
            Upload a file
          </FileDrop>
        )}
      </div>
      {hint && <p class="hint">{hint}</p>}
      {add.busy && <Progress label={`Reading the file for ${label}`} value={sent === 1 ? undefined : sent} />}

      <ErrorNotice error={add.error ?? listed.error} />
    </div>
  );
}
