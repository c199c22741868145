import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { ActionDialog, useDialog } from "~/ui/dialogs";
import { Form, Select, TextField } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import type { Project } from "./projects";

type Member = Schema<"MemberView">;
type Role = Member["role"];

const ROLES = (["viewer", "editor", "owner"] as const).map((value) => ({ value, label: words(value) }));
const RIGHTS =
  "A viewer reads. An editor also adds, changes, deletes and makes read-only links. " +
  "An owner also manages the members, and moves things out of the project.";

export function Members({ project, onChange }: { project: Project; onChange: () => void }) {
  const { route } = useLocation();
  const [dialog, open] = useDialog();
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const path = { project_id: project.id };
  const owned = project.role === "owner";
  const add = useAction(async () => {
    await answer(api.POST("/api/v1/projects/{project_id}/members", { params: { path }, body: { user: name, role } }));
    setName("");
    onChange();
  });
  const put = (user: string, role: Role) =>
    answer(api.PUT("/api/v1/projects/{project_id}/members", { params: { path }, body: { user, role } })).then(onChange);
  const change = useAction(put);
  function choose({ user, user_id }: Member, role: Role) {
    if (user_id !== me().id) return change.run(user, role);
    open((close) => (
      <ActionDialog danger title="Stop being an owner?" verb="Step down" act={() => put(user, role)} onClose={close}>
        <p>Your role will be {role}. Only another owner can make you an owner again.</p>
      </ActionDialog>
    ));
  }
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
        <p>
          {leaving ? "You" : "They"} will no longer see its files and runs, which stay in the project. The read-only
          links that {leaving ? "you" : "they"} made to it will end.
        </p>
      </ActionDialog>
    ));
  }
  const nameOf = ({ user, disabled }: Member) => (
    <span class="wraps">
      {user} {disabled && <Badge>Disabled</Badge>}
    </span>
  );
  const roleOf = (member: Member) =>
    owned ? (
      <Select
        bare
        label={`Role of ${member.user}`}
        value={member.role}
        onChange={(role) => choose(member, role)}
        options={ROLES}
      />
    ) : (
      words(member.role)
    );
  const isOwnerless = project.members.every(({ role, disabled }) => role !== "owner" || disabled);
  const actions = (member: Member) =>
    (owned || member.user_id === me().id) && (
      <Button small onClick={() => remove(member)}>
        {member.user_id === me().id ? "Leave" : "Remove"}
      </Button>
    );
  return (
    <Card title="Members" lead={RIGHTS}>
      {isOwnerless && <Notice>This project's owner is disabled. An administrator can give it a new one.</Notice>}
      {owned && (
        <Form class="row bottom" onSubmit={add.run}>
          <TextField label="User name" required value={name} onChange={setName} />
          <Select<Role> label="Role" value={role} onChange={setRole} options={ROLES} />
          <Button submit kind="primary" busy={add.busy}>
            Add
          </Button>
        </Form>
      )}
      <ErrorNotice error={add.error} />
      <ErrorNotice error={change.error} />
      <ListTable
        label="Members"
        rows={project.members}
        columns={[
          { key: "user", header: "User", cell: nameOf },
          { key: "role", header: "Role", cell: roleOf },
          { key: "actions", header: "Actions", numeric: true, cell: actions },
        ]}
      />
      {dialog}
    </Card>
  );
}
