import { useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { useSettled } from "~/api/hooks";
import { usePaged } from "~/api/paged";
import { DropZone } from "~/files/DropZone";
import { Uploads, useUploads } from "~/files/Uploads";
import { SearchBox } from "~/projects/items";
import { count, dateTime } from "~/text/format";
import { LinkButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { Checkbox } from "~/ui/Field";
import { Empty, Loaded } from "~/ui/States";
import { type Column, Table } from "~/ui/Table";

interface Props {
  chosen: string[];
  onChange: (change: (chosen: string[]) => string[]) => void;
}

interface Source {
  id: string;
  name: string;
  edges?: number | null;
  created_at: string;
  state?: string;
}

const LIMIT = 8;

function columns({ chosen, onChange }: Props): Column<Source>[] {
  const tick = ({ id, name, state = "ready" }: Source) => (
    <div class="entry">
      <Checkbox
        label={name}
        disabled={state !== "ready"}
        value={chosen.includes(id)}
        onChange={(on) => onChange((ids) => (on ? [...ids, id] : ids.filter((other) => other !== id)))}
      />
    </div>
  );
  const size = ({ state, edges }: Source) =>
    state === "failed" ? <Badge level="error">Could not be read</Badge> : count(edges);
  return [
    { key: "name", header: "Name", cell: tick },
    { key: "edges", header: "Ranked edges", numeric: true, cell: size },
    { key: "made", header: "Added", numeric: true, cell: (source) => dateTime(source.created_at) },
  ];
}

export function Networks(props: Props) {
  const [text, setText] = useState("");
  const search = useSettled(text);
  const networks = usePaged(
    (window, signal) => {
      const query = { search, without_activity: true, ...window };
      return answer(api.GET("/api/v1/networks", { params: { query }, signal }));
    },
    search,
    { limit: LIMIT },
  );
  const isBare = networks.data?.total === 0 && !(text || search || networks.loading);
  return (
    <Card
      title="Your networks"
      actions={!isBare && <SearchBox label="Search the networks" value={text} onChange={setText} />}
    >
      {isBare ? (
        <Empty title="No finished networks yet" action={<LinkButton href="/new">Start a run</LinkButton>} />
      ) : (
        <Loaded resource={networks}>
          {({ items }) => (
            <Table
              label="Finished networks"
              columns={columns(props)}
              rows={items}
              paging={networks.paging}
              empty="No network fits this search."
            />
          )}
        </Loaded>
      )}
    </Card>
  );
}

export function EdgeTables({ project, ...props }: Props & { project?: string }) {
  const tables = usePaged(
    (window, signal) =>
      answer(api.GET("/api/v1/datasets", { params: { query: { kind: "edges", ...window } }, signal })),
    null,
    { limit: LIMIT },
  );
  const uploads = useUploads({ kind: "edges", project }, ({ ready }) => {
    if (ready) props.onChange((ids) => [...ids, ready.id]);
    tables.reload();
  });
  const linked: Column<Source> = {
    key: "file",
    header: "File",
    cell: ({ id }) => <a href={`/files/${id}`}>Preview</a>,
  };
  return (
    <Card
      title="From other tools"
      lead="A table of regulator, target and score, as GENIE3 or GRNBoost2 write it, with p-values if it has them. One alone can be opened as it is."
    >
      <DropZone onFiles={uploads.add}>Drop edge tables here, or click to choose them.</DropZone>
      <Uploads uploads={uploads} />
      <Loaded resource={tables}>
        {({ items }) =>
          items.length > 0 && (
            <Table
              label="Uploaded edge tables"
              columns={[...columns(props), linked]}
              rows={items}
              paging={tables.paging}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
