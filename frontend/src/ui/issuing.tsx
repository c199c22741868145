/** What API tokens and read-only links share: each is made with a name and a lifetime, and can be revoked. */

import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { Button } from "./Button";
import { Form, Select, TextField } from "./Field";
import { ErrorNotice } from "./Notice";

const LIFETIMES = [
  { value: 0, label: "Until revoked" },
  { value: 7, label: "7 days" },
  { value: 30, label: "30 days" },
  { value: 365, label: "A year" },
];

interface Props {
  label: string;
  verb: string;
  issue: (request: { name: string; days: number | null }) => Promise<unknown>;
}

export function IssueForm({ label, verb, issue }: Props) {
  const [name, setName] = useState("");
  const [days, setDays] = useState(0);
  const action = useAction(() => issue({ name, days: days || null }).then(() => setName("")));
  return (
    <>
      <Form class="row bottom" onSubmit={action.run}>
        <div class="grow">
          <TextField label={label} required value={name} onChange={setName} />
        </div>
        <Select label="Lasts" value={days} onChange={setDays} options={LIFETIMES} />
        <Button submit kind="primary" busy={action.busy}>
          {verb}
        </Button>
      </Form>
      <ErrorNotice error={action.error} />
    </>
  );
}

/** It takes two presses, since what is revoked cannot be had back. */
export function RevokeButton({ name, revoke }: { name: string; revoke: () => Promise<unknown> }) {
  const [asked, setAsked] = useState(false);
  const action = useAction(revoke);
  return (
    <>
      <Button
        small
        kind={asked ? "danger" : "plain"}
        title={`Revoke ${name}`}
        busy={action.busy}
        onClick={() => (asked ? action.run() : setAsked(true))}
      >
        {asked ? "Revoke for good" : "Revoke"}
      </Button>
      <ErrorNotice error={action.error} />
    </>
  );
}
