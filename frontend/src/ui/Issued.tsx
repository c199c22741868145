import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { usePaged } from "~/api/paged";
import { dateTime } from "~/text/format";
import { Button } from "./Button";
import { Form, Select, TextField } from "./Field";
import { ErrorNotice } from "./Notice";
import { Secret } from "./Secret";
import { Loaded } from "./States";
import { type Column, Table } from "./Table";

const LIFETIMES = [
  { value: 0, label: "Until revoked" },
  { value: 7, label: "7 days" },
  { value: 30, label: "30 days" },
  { value: 365, label: "A year" },
];

interface Grant {
  id: string;
  name: string;
  created_at: string;
  expires_at: string | null;
}

interface Props<Row> {
  noun: "token" | "link";
  nameLabel: string;
  empty: string;
  list: Parameters<typeof usePaged<Row>>[0];
  /** Its `secret` is shown once, as it is. */
  issue: (request: { name: string; days: number | null }) => Promise<Grant & { secret: string }>;
  revoke: (id: string) => Promise<unknown>;
  columns?: Column<Row>[];
}

export const timeOrNever = (at: string | null) => (at ? dateTime(at) : "Never");

/** API tokens or read-only links: each is made with a name and a lifetime, listed, and revoked. */
export function Issued<Row extends Grant>({ noun, nameLabel, empty, list, issue, revoke, columns = [] }: Props<Row>) {
  const [name, setName] = useState("");
  const [days, setDays] = useState(0);
  const [made, setMade] = useState<Grant & { secret: string }>();
  /** Revoking takes two presses, since it cannot be undone. */
  const [doomed, setDoomed] = useState("");
  const grants = usePaged(list, null, { limit: 8 });
  const make = useAction(async () => {
    setMade(await issue({ name, days: days || null }));
    setName("");
    grants.reload();
  });
  const end = useAction(async (id: string) => {
    await revoke(id);
    if (made?.id === id) setMade(undefined);
    grants.reload();
  });
  const revoking = ({ id }: Row) => (
    <Button
      small
      kind={doomed === id ? "danger" : "plain"}
      onClick={() => (doomed === id ? end.run(id) : setDoomed(id))}
    >
      {doomed === id ? "Revoke for good" : "Revoke"}
    </Button>
  );
  return (
    <>
      <Form class="row bottom" onSubmit={make.run}>
        <div class="grow">
          <TextField label={nameLabel} required value={name} onChange={setName} />
        </div>
        <Select label="Lasts" value={days} onChange={setDays} options={LIFETIMES} />
        <Button submit kind="primary" busy={make.busy}>
          Make a {noun}
        </Button>
      </Form>
      <ErrorNotice error={make.error ?? end.error} />
      {made && (
        <Secret label={`New ${noun}`} text={made.secret}>
          This is the {noun} for {made.name}.
        </Secret>
      )}
      <Loaded resource={grants}>
        {({ items }) => (
          <Table
            label={`Existing ${noun}s`}
            rows={items}
            paging={grants.paging}
            empty={empty}
            columns={[
              { key: "name", header: "For", cell: (grant) => <span class="wraps">{grant.name}</span> },
              { key: "made", header: "Made", cell: (grant) => dateTime(grant.created_at) },
              ...columns,
              { key: "expires", header: "Expires", cell: (grant) => timeOrNever(grant.expires_at) },
              { key: "actions", header: "Actions", numeric: true, cell: revoking },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
