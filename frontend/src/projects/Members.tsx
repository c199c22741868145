import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { ActionDialog, useDialog } from "~/ui/dialogs";
import { Form, Select, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import type { Project } from "./projects";

type Member = Schema<"MemberView">;
type Role = Member["role"];

const ROLES = (["viewer", "editor", "owner"] as const).map((value) => ({ value, label: words(value) }));

export function Members({ project, onChange }: { project: Project; onChange: () => void }) {
  const { route } = useLocation();
  const [dialog, open] = useDialog();
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const path = { project_id: project.id };
  const owned = project.role === "owner";
  const set = useAction(async (user: string, role: Role) => {
    await answer(api.PUT("/api/v1/projects/{project_id}/members", { params: { path }, body: { user, role } }));
    setName("");
    onChange();
  });
  function remove({ user, user_id }: Member) {
    const leaving = user_id === me().id;
    async function act() {
      const params = { path: { ...path, user_id } };
      await answer(api.DELETE("/api/v1/projects/{project_id}/members/{user_id}", { params }));
      return leaving ? route("/projects") : onChange();
    }
    const [title, verb] = leaving ? ["Leave this project?", "Leave"] : [`Remove ${user}?`, "Remove"];
    open((close) => (
      <ActionDialog danger title={title} verb={verb} act={act} onClose={close}>
        <p>{leaving ? "You" : "They"} will no longer see its files and runs, which stay in the project.</p>
      </ActionDialog>
    ));
  }
  const roleOf = ({ user, role }: Member) =>
    owned ? (
      <Select bare label={`Role of ${user}`} value={role} onChange={(role) => set.run(user, role)} options={ROLES} />
    ) : (
      words(role)
    );
  const actions = (member: Member) =>
    (owned || member.user_id === me().id) && (
      <Button small onClick={() => remove(member)}>
        {member.user_id === me().id ? "Leave" : "Remove"}
      </Button>
    );
  return (
    <Card title="Members" lead="A viewer reads. An editor also adds, changes and deletes. An owner also shares.">
      {owned && (
        <Form class="row bottom" onSubmit={() => set.run(name, role)}>
          <TextField label="User name" required value={name} onChange={setName} />
          <Select<Role> label="Role" value={role} onChange={setRole} options={ROLES} />
          <Button submit kind="primary" busy={set.busy}>
            Add
          </Button>
        </Form>
      )}
      <ErrorNotice error={set.error} />
      <ListTable
        label="Members"
        rows={project.members}
        columns={[
          { key: "user", header: "User", cell: (member) => <span class="wraps">{member.user}</span> },
          { key: "role", header: "Role", cell: roleOf },
          { key: "actions", header: "Actions", numeric: true, cell: actions },
        ]}
      />
      {dialog}
    </Card>
  );
}
