import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { Button } from "~/ui/Button";
import { Form, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";

interface Props {
  verb: string;
  save: (password: string) => Promise<unknown>;
  /** Fields that come before the new password. */
  children?: ComponentChildren;
}

export function PasswordForm({ verb, save, children }: Props) {
  const [password, setPassword] = useState("");
  const [again, setAgain] = useState("");
  const action = useAction(async () => {
    if (password !== again) throw new Error("The two passwords differ.");
    await save(password);
    setPassword("");
    setAgain("");
  });
  const field = { required: true, password: true, autocomplete: "new-password" };
  return (
    <Form onSubmit={action.run}>
      {children}
      <TextField
        {...field}
        label="New password"
        hint="At least 10 characters."
        value={password}
        onChange={setPassword}
      />
      <TextField {...field} label="The same again" value={again} onChange={setAgain} />
      <ErrorNotice error={action.error} />
      <div>
        <Button submit kind="primary" busy={action.busy}>
          {verb}
        </Button>
      </div>
    </Form>
  );
}
