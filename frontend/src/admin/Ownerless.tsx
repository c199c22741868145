import { useState } from "preact/hooks";
import { answer, api, type Schema } from "~/api/client";
import { usePaged } from "~/api/paged";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { ActionDialog, useDialog } from "~/ui/dialogs";
import { TextField } from "~/ui/Field";
import { Table } from "~/ui/Table";

type Project = Schema<"OwnerlessProject">;

const TITLE = "Projects without an owner";

const membersOf = ({ members }: Project) =>
  members.map(({ user, role, disabled }) => `${user} (${role}${disabled ? ", disabled" : ""})`).join(", ");

/** Shown only when there are some. It loads again when the ids of the `disabled` users change. */
export function Ownerless({ disabled }: { disabled?: string[] }) {
  const projects = usePaged(
    (query, signal) => answer(api.GET("/api/v1/admin/projects", { params: { query }, signal })),
    disabled,
  );
  const [dialog, open] = useDialog(projects.reload);
  if (!projects.data?.total) return null;
  const action = (project: Project) => (
    <Button small onClick={() => open((close) => <HandOver project={project} onClose={close} />)}>
      Hand over
    </Button>
  );
  return (
    <Card title={TITLE} lead="Their owners are disabled, so nobody can manage their members.">
      <Table
        label={TITLE}
        rows={projects.data.items}
        paging={projects.paging}
        columns={[
          { key: "name", header: "Project", cell: ({ name }) => <span class="wraps">{name}</span> },
          { key: "members", header: "Members", cell: (project) => <span class="wraps">{membersOf(project)}</span> },
          { key: "actions", header: "Actions", numeric: true, cell: action },
        ]}
      />
      {dialog}
    </Card>
  );
}

function HandOver({ project, onClose }: { project: Project; onClose: () => void }) {
  const [user, setUser] = useState("");
  const params = { path: { project_id: project.id } };
  const act = () => answer(api.POST("/api/v1/admin/projects/{project_id}/owner", { params, body: { user } }));
  return (
    <ActionDialog title={`Hand over ${project.name}`} verb="Make them an owner" act={act} onClose={onClose}>
      <TextField
        label="New owner's name"
        hint="They will see all that it holds."
        required
        value={user}
        onChange={setUser}
      />
    </ActionDialog>
  );
}
