import { useEffect, useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { useAction } from "~/api/hooks";
import { Button } from "~/ui/Button";
import { Form, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Door } from "./Door";

/** It stands in for the page that was asked for, which loads once the user is in. */
export function SignIn() {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const signIn = useAction(async () => {
    await answer(api.POST("/api/v1/auth/login", { body: { name, password } }));
    location.reload();
  });
  useEffect(() => document.querySelector<HTMLElement>(".door input")?.focus(), []);
  return (
    <Door title="Sign in">
      <Form onSubmit={signIn.run}>
        <TextField label="User name" required autocomplete="username" value={name} onChange={setName} />
        <TextField
          label="Password"
          required
          password
          autocomplete="current-password"
          value={password}
          onChange={setPassword}
        />
        <ErrorNotice error={signIn.error} />
        <Button submit kind="primary" busy={signIn.busy}>
          Sign in
        </Button>
      </Form>
      <p class="hint">No account, or a forgotten password? Your lab's administrator can send you a link.</p>
    </Door>
  );
}
