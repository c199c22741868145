import { useState } from "preact/hooks";
import { hasAccounts } from "~/account/session";
import type { Dataset } from "~/api/uploads";
import { LIBRARY, projectOptions, useProjects } from "~/projects/projects";
import { dateTime } from "~/text/format";
import { Button } from "~/ui/Button";
import { Dialog } from "~/ui/Dialog";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";
import { CONTENT_COLUMNS, useFileSearch } from "./search";

interface Props {
  isChosen: (file: Dataset) => boolean;
  onToggle: (file: Dataset) => void;
  onClose: () => void;
}

/** Picks among earlier uploads and the lab library. */
export function FileChooser({ isChosen, onToggle, onClose }: Props) {
  const projects = useProjects();
  const places = projects.all.filter(({ id, datasets }) => id !== LIBRARY || hasAccounts.value || datasets > 0);
  const [project, setProject] = useState("");
  const { files, controls, isNarrowed } = useFileSearch(project || undefined, 8);
  const entry = (file: Dataset) => (
    <label class="checkbox">
      <input type="checkbox" checked={isChosen(file)} onChange={() => onToggle(file)} />
      <span class="entry">
        {file.name}
        <span class="hint">{[projects.named(file.project)?.name, dateTime(file.created_at)].join(" · ")}</span>
      </span>
    </label>
  );
  return (
    <Dialog wide title="Earlier files" onClose={onClose}>
      <div class="row">
        {places.length > 1 && (
          <Select
            bare
            label="Project"
            value={project}
            onChange={setProject}
            options={[{ value: "", label: "Everywhere" }, ...projectOptions(places)]}
          />
        )}
        {controls}
      </div>
      <Loaded resource={files}>
        {({ items }) => (
          <Table
            label="Earlier files"
            rows={items}
            paging={files.paging}
            empty={isNarrowed ? "No file fits this search." : "Nothing has been uploaded here yet."}
            columns={[{ key: "name", header: "Name", cell: entry }, ...CONTENT_COLUMNS]}
          />
        )}
      </Loaded>
      <div class="row end">
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
