import { answer, api, type Schema } from "~/api/client";
import { Card } from "~/ui/Card";
import { Issued, timeOrNever } from "~/ui/Issued";

export function Tokens() {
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
      <Issued<Schema<"TokenView">>
        noun="token"
        nameLabel="What it is for"
        empty="You have no tokens."
        list={(query, signal) => answer(api.GET("/api/v1/tokens", { params: { query }, signal }))}
        issue={(body) => answer(api.POST("/api/v1/tokens", { body }))}
        revoke={(token_id) => answer(api.DELETE("/api/v1/tokens/{token_id}", { params: { path: { token_id } } }))}
        columns={[{ key: "used", header: "Last used", cell: (token) => timeOrNever(token.last_used_at) }]}
      />
    </Card>
  );
}
