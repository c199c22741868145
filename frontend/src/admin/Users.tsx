import { useState } from "preact/hooks";
import { Storage } from "~/account/Storage";
import { type Account, me } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { usePaged } from "~/api/paged";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { ActionDialog, useDialog } from "~/ui/dialogs";
import { Checkbox, Form, NumberField, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Secret } from "~/ui/Secret";
import { Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";
import { Ownerless } from "./Ownerless";

const GIGABYTE = 1e9;
const LEVELS = { active: "good", invited: "info", disabled: undefined } as const;

const pathOf = (user: Account) => ({ path: { user_id: user.id } });

export function Users() {
  const users = usePaged(
    (query, signal) => answer(api.GET("/api/v1/admin/users", { params: { query }, signal })),
    null,
  );
  const [dialog, open] = useDialog(users.reload);
  const [name, setName] = useState("");
  const [invitation, setInvitation] = useState<Schema<"Invitation">>();
  const invite = useAction(async () => {
    setInvitation(await answer(api.POST("/api/v1/admin/users", { body: { name } })));
    setName("");
    users.reload();
  });
  const reset = (user: Account) =>
    open((close) => (
      <ActionDialog
        danger
        title={`Reset the password of ${user.name}?`}
        verb="Reset"
        act={() =>
          answer(api.POST("/api/v1/admin/users/{user_id}/reset", { params: pathOf(user) })).then(setInvitation)
        }
        onClose={close}
      >
        <p>Their password, sessions, tokens and earlier link stop working. You get a new link to pass on.</p>
      </ActionDialog>
    ));
  const actions = (user: Account) => (
    <div class="actions">
      {user.id !== me().id && user.state !== "disabled" && (
        <Button small title={`Reset the password of ${user.name}`} onClick={() => reset(user)}>
          Reset the password
        </Button>
      )}
      <Button small title={`Edit ${user.name}`} onClick={() => open((close) => <Edit user={user} onClose={close} />)}>
        Edit
      </Button>
    </div>
  );
  return (
    <>
      <Card title="Users" lead="regloom sends no mail. An invitation is a link that you pass on yourself.">
        <Form class="row bottom" onSubmit={invite.run}>
          <TextField label="New user's name" required value={name} onChange={setName} />
          <Button submit kind="primary" busy={invite.busy}>
            Invite
          </Button>
        </Form>
        <ErrorNotice error={invite.error} />
        {invitation && (
          <Secret label="Invitation link" text={location.origin + invitation.path}>
            This link lets {invitation.user.name} choose a password, once, within 7 days.
          </Secret>
        )}
        <Loaded resource={users}>
          {({ items }) => (
            <Table
              label="Users"
              rows={items}
              paging={users.paging}
              columns={[
                { key: "name", header: "Name", cell: (user) => <span class="wraps">{user.name}</span> },
                { key: "role", header: "Role", cell: (user) => (user.is_admin ? "Administrator" : "User") },
                {
                  key: "state",
                  header: "State",
                  cell: ({ state }) => <Badge level={LEVELS[state]}>{words(state)}</Badge>,
                },
                { key: "storage", header: "Storage", cell: (user) => <Storage account={user} /> },
                { key: "actions", header: "Actions", numeric: true, cell: actions },
              ]}
            />
          )}
        </Loaded>
        {dialog}
      </Card>
      <Ownerless disabled={users.data?.items.filter(({ state }) => state === "disabled").map(({ id }) => id)} />
    </>
  );
}

function Edit({ user, onClose }: { user: Account; onClose: () => void }) {
  const [body, setBody] = useState<Schema<"UserChange">>({});
  const quota = body.quota === undefined ? user.quota : body.quota;
  const isMe = user.id === me().id;
  const save = () => answer(api.PATCH("/api/v1/admin/users/{user_id}", { params: pathOf(user), body }));
  return (
    <ActionDialog title={`Edit ${user.name}`} verb="Save" act={save} onClose={onClose}>
      <TextField label="Name" required value={body.name ?? user.name} onChange={(name) => setBody({ ...body, name })} />
      <NumberField
        label="Quota in GB"
        hint="When empty, the server's default applies."
        min={0}
        value={quota === null ? null : quota / GIGABYTE}
        onChange={(size) => setBody({ ...body, quota: size === null ? null : Math.round(size * GIGABYTE) })}
      />
      <Checkbox
        label="Administrator"
        hint="Manages users and the lab library, but does not see other people's projects."
        disabled={isMe}
        value={body.is_admin ?? user.is_admin}
        onChange={(is_admin) => setBody({ ...body, is_admin })}
      />
      <Checkbox
        label="Disabled"
        hint="Cannot sign in or use a token. Their work stays, and their read-only links end for good."
        disabled={isMe}
        value={body.disabled ?? user.state === "disabled"}
        onChange={(disabled) => setBody({ ...body, disabled })}
      />
    </ActionDialog>
  );
}
