import { FolderOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { loadSession } from "~/account/session";
import type { Dataset } from "~/api/uploads";
import { Entry, ItemActions } from "~/projects/items";
import { LIBRARY, mayEdit, useProjects } from "~/projects/projects";
import { bytes, dateTime } from "~/text/format";
import { Card } from "~/ui/Card";
import { useDialog } from "~/ui/dialogs";
import { Empty, Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";
import { DropZone } from "./DropZone";
import { fileItem } from "./item";
import { CONTENT_COLUMNS, useFileSearch } from "./search";
import { Uploads, useUploads } from "./Uploads";

interface Props {
  project?: string;
  canUpload: boolean;
  /** How often files have been added from elsewhere on the page. */
  addedElsewhere?: number;
}

/** The files of one project, or of all that the user can see. */
export function FileList({ project, canUpload, addedElsewhere }: Props) {
  const projects = useProjects();
  const { files, controls, setText, isNarrowed } = useFileSearch(project);
  function refresh() {
    files.reload();
    loadSession().catch(() => {});
  }
  useEffect(() => {
    if (addedElsewhere) files.reload();
  }, [addedElsewhere]);
  const [dialog, open] = useDialog(refresh);
  const uploads = useUploads({ project }, refresh);

  const entry = (file: Dataset) => (
    <Entry href={`/files/${file.id}`} name={file.name} tags={file.tags} onTag={setText}>
      {!project && (projects.several || file.project === LIBRARY) && projects.named(file.project)?.name}
    </Entry>
  );
  const actions = (file: Dataset) => (
    <div class="actions">
      {mayEdit(projects.named(file.project)) && <ItemActions item={fileItem(file)} open={open} />}
    </div>
  );
  const isBare = files.data?.total === 0 && !isNarrowed && !files.loading;
  return (
    <Card title={project ? "Files" : "All your files"} actions={!isBare && controls}>
      {canUpload && <DropZone onFiles={uploads.add}>Drop files here, or click to choose them.</DropZone>}
      <Uploads uploads={uploads} />
      {isBare ? (
        <Empty icon={FolderOpen} title="No files yet">
          {canUpload ? "A file that you upload once can be used in any run." : "Nobody has added a file here."}
        </Empty>
      ) : (
        <Loaded resource={files}>
          {({ items }) => (
            <Table
              label="Files"
              rows={items}
              paging={files.paging}
              empty="No file fits this search."
              columns={[
                { key: "name", header: "Name", cell: entry },
                ...CONTENT_COLUMNS,
                { key: "size", header: "Size", numeric: true, cell: (file) => bytes(file.size) },
                { key: "added", header: "Added", numeric: true, cell: (file) => dateTime(file.created_at) },
                { key: "actions", header: "Actions", numeric: true, cell: actions },
              ]}
            />
          )}
        </Loaded>
      )}
      {dialog}
    </Card>
  );
}
