import { answer, api, type Schema } from "~/api/client";
import { usePaged } from "~/api/paged";
import { Entry, type Item, ItemActions } from "~/projects/items";
import { mayEdit, useProjects } from "~/projects/projects";
import { count, dateTime } from "~/text/format";
import { Card } from "~/ui/Card";
import { useDialog } from "~/ui/dialogs";
import { Table } from "~/ui/Table";

type Network = Schema<"NetworkEntry">;

function networkItem({ id, name, project }: Network): Item {
  const params = { path: { network_id: id } };
  return {
    noun: "network",
    name,
    project,
    loss: "Its saved views and links go with it. The networks that it was made from stay.",
    save: (body) => answer(api.PATCH("/api/v1/networks/{network_id}", { params, body })),
    remove: () => answer(api.DELETE("/api/v1/networks/{network_id}", { params })),
  };
}

/** The networks that no run made. It shows only once there is one. */
export function NetworkList({ project }: { project?: string }) {
  const projects = useProjects();
  const networks = usePaged<Network>(
    (window, signal) =>
      answer(api.GET("/api/v1/networks", { params: { query: { project, without_run: true, ...window } }, signal })),
    project,
    { limit: 10 },
  );
  const [dialog, open] = useDialog(networks.reload);
  if (!networks.data?.total) return null;
  const actions = (network: Network) => (
    <div class="actions">
      {mayEdit(projects.named(network.project)) && <ItemActions item={networkItem(network)} open={open} />}
    </div>
  );
  return (
    <Card title="Combined and imported networks">
      <Table
        label="Combined and imported networks"
        rows={networks.data.items}
        paging={networks.paging}
        columns={[
          { key: "name", header: "Name", cell: ({ id, name }) => <Entry href={`/networks/${id}`} name={name} /> },
          { key: "edges", header: "Ranked edges", numeric: true, cell: (network) => count(network.edges) },
          { key: "made", header: "Made", numeric: true, cell: (network) => dateTime(network.created_at) },
          { key: "actions", header: "Actions", numeric: true, cell: actions },
        ]}
      />
      {dialog}
    </Card>
  );
}
