import { LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { Page } from "~/app/Page";
import { Button } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Empty } from "~/ui/States";
import { toast } from "~/ui/toast";
import { PasswordForm } from "./PasswordForm";
import { Storage } from "./Storage";
import { hasAccounts, loadSession, me, signOut } from "./session";
import { Tokens } from "./Tokens";

export function AccountPage() {
  useResource(loadSession, null);
  const leave = useAction(signOut);
  const [current, setCurrent] = useState("");
  async function change(password: string) {
    await answer(api.POST("/api/v1/auth/password", { body: { current, password } }));
    setCurrent("");
    toast("Your password is changed.");
  }
  if (!hasAccounts.value) {
    return (
      <Page title="Account">
        <Empty title="This server has no accounts">
          It answers only on this computer, so it needs no password or token. To share it with a lab, start it with{" "}
          <code>REGLOOM_AUTH=accounts</code>.
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title="Account"
      actions={
        <Button icon={LogOut} busy={leave.busy} onClick={leave.run}>
          Sign out
        </Button>
      }
    >
      <ErrorNotice error={leave.error} />
      <div class="columns">
        <Card title="You">
          <Facts
            facts={[
              { label: "User name", value: me().name },
              { label: "Role", value: me().is_admin ? "Administrator" : "User" },
              {
                label: "Storage",
                value: <Storage account={me()} />,
                meaning: "Your uploads, runs and networks. Deleting them frees the space.",
              },
            ]}
          />
        </Card>
        <Card title="Password" lead="Changing it signs your other browsers out. Tokens go on working.">
          <PasswordForm verb="Change the password" save={change}>
            <TextField
              label="Current password"
              required
              password
              autocomplete="current-password"
              value={current}
              onChange={setCurrent}
            />
          </PasswordForm>
        </Card>
      </div>
      <Tokens />
    </Page>
  );
}
