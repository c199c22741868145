import { useState } from "preact/hooks";
import { answer, api, type Schema } from "~/api/client";
import { usePaged } from "~/api/paged";
import { dateTime } from "~/text/format";
import { Card } from "~/ui/Card";
import { IssueForm, RevokeButton } from "~/ui/issuing";
import { Secret } from "~/ui/Secret";
import { Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";

export function Tokens() {
  const [made, setMade] = useState<Schema<"CreatedToken">>();
  const tokens = usePaged((query, signal) => answer(api.GET("/api/v1/tokens", { params: { query }, signal })), null);
  async function create(body: Schema<"NewToken">) {
    setMade(await answer(api.POST("/api/v1/tokens", { body })));
    tokens.reload();
  }
  async function revoke(id: string) {
    await answer(api.DELETE("/api/v1/tokens/{token_id}", { params: { path: { token_id: id } } }));
    if (made?.id === id) setMade(undefined);
    tokens.reload();
  }
  return (
    <Card
      title="API tokens"
      lead={
        <>
          A token lets a script act as you through the <a href="/docs">REST API</a>. Send it as{" "}
          <code>Authorization: Bearer TOKEN</code>.
        </>
      }
    >
      <IssueForm label="What it is for" verb="Make a token" issue={create} />
      {made && (
        <Secret label="New token" text={made.secret}>
          This is the token for {made.name}.
        </Secret>
      )}
      <Loaded resource={tokens}>
        {({ items }) => (
          <Table
            label="API tokens"
            rows={items}
            paging={tokens.paging}
            empty="You have no tokens."
            columns={[
              { key: "name", header: "For", cell: (token) => <span class="wraps">{token.name}</span> },
              { key: "used", header: "Last used", cell: ({ last_used_at: at }) => (at ? dateTime(at) : "Never") },
              { key: "expires", header: "Expires", cell: ({ expires_at: at }) => (at ? dateTime(at) : "Never") },
              {
                key: "actions",
                header: "Actions",
                numeric: true,
                cell: ({ id, name }) => <RevokeButton key={id} name={name} revoke={() => revoke(id)} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
