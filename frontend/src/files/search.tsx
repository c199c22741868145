import { useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { useSettled } from "~/api/hooks";
import { usePaged } from "~/api/paged";
import type { Dataset, Kind } from "~/api/uploads";
import { SearchBox } from "~/projects/items";
import { Badge } from "~/ui/Card";
import { Select } from "~/ui/Field";
import type { Column } from "~/ui/Table";
import { contents, KIND_OPTIONS, KINDS } from "./kinds";

/** A page of the user's files, and the controls that narrow it. */
export function useFileSearch(project: string | undefined, limit?: number) {
  const [text, setText] = useState("");
  const [kind, setKind] = useState<Kind | "">("");
  const filter = { project, search: useSettled(text), kind: kind || undefined };
  const files = usePaged<Dataset>(
    (window, signal) => answer(api.GET("/api/v1/datasets", { params: { query: { ...filter, ...window } }, signal })),
    filter,
    { limit, changing: (file) => file.state === "reading" },
  );
  const controls = (
    <>
      <Select<Kind | "">
        bare
        label="Kind"
        value={kind}
        onChange={setKind}
        options={[{ value: "", label: "Every kind" }, ...KIND_OPTIONS]}
      />
      <SearchBox label="Search the files" value={text} onChange={setText} />
    </>
  );
  return { files, controls, setText, isNarrowed: Boolean(text || filter.search || kind) };
}

export const CONTENT_COLUMNS: Column<Dataset>[] = [
  { key: "kind", header: "Kind", cell: ({ kind }) => <span class="nowrap">{kind ? KINDS[kind] : "–"}</span> },
  {
    key: "contents",
    header: "Holds",
    cell: (file) => {
      if (file.state === "ready") return contents(file);
      return file.state === "failed" ? <Badge level="error">Could not be read</Badge> : <Badge>Reading…</Badge>;
    },
  },
];
